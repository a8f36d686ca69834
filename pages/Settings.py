"""The Settings page: the chat model and the vectors, for this browser session."""

from contextlib import suppress
from typing import Any

import streamlit as st

from core.base.errors import ModelError
from core.base.settings import OPENAI_URL, Settings, variable
from core.library import Library
from core.models.server import list_models
from pages.widgets.common.language import md, t
from pages.widgets.common.session import remember, server
from pages.widgets.shell.frame import page


def form(current: Settings, typed: dict[str, Any]) -> dict[str, Any]:
    """The environment's key is never put in a field, and its address only as the absence of another."""
    base = server().library.settings
    left, right = st.columns(2)
    address = left.text_input(
        t("Server address"),
        typed.get("openai_base_url", ""),
        placeholder=base.server.rpartition("@")[2],
        help=t("Any OpenAI-compatible server. For Ollama: {address}", address="`http://localhost:11434/v1`"),
    )
    key = right.text_input(
        t("Key"),
        typed.get("openai_api_key", ""),
        type="password",
        autocomplete="off",
        placeholder=t("Set in the environment") if base.openai_api_key else "",
        help=t("A key typed here stays in this browser session. The environment's key goes only to its own server."),
    )
    models = list(dict.fromkeys([current.model, *st.session_state.get("models", [])]))
    values: dict[str, Any] = {
        "model": left.selectbox(
            t("Model"), models, accept_new_options=True, help=t("Saving lists the server's models. Or type a name.")
        )
    }
    kinds = {"local": t("On this machine"), "openai": t("From the server"), "none": t("None")}
    values["embeddings"] = right.selectbox(
        t("Vectors"), kinds, list(kinds).index(current.embeddings), kinds.__getitem__
    )
    with st.expander(t("More"), type="compact"):
        left, right = st.columns(2)
        values["embedding_model"] = left.text_input(t("The server's embedding model"), current.embedding_model)
        values["context_tokens"] = right.number_input(
            t("Context size, in tokens"),
            2048,
            value=current.context_tokens,
            step=1024,
            placeholder=str(current.context),
        )
        values["window"] = left.number_input(t("Characters in each graph request"), 500, value=current.window, step=500)
        values["timeout"] = right.number_input(t("Seconds to wait for a reply"), 0.1, value=current.timeout, step=10.0)
    secrets = {"openai_base_url": address.strip(), "openai_api_key": key.strip()}
    return values | {name: value for name, value in secrets.items() if value}


def test_connection(library: Library) -> None:
    with st.spinner(t("Testing…")):
        library.chat().check()
        if library.settings.embeddings == "openai" and (embedder := library.embedder()):
            embedder.embed(["test"])
    st.success(t("{model} answers.", model=md(library.settings.model)))


with page(t("Settings"), needs_books=False) as session, st.container(width=860):
    st.title(t("Settings"), anchor=False)
    settings, typed = session.library.settings, st.session_state.get("settings", {})
    if settings.has_model:
        st.write(t("Chat model: {model}", model=md(settings.model)))
    else:
        st.write(t("No chat model is set up. Give a key for OpenAI, or the address of another server."))
    if session.person:
        st.info(t("This library is shared, so its settings are made on the server."))
        st.stop()
    with st.form("model"):
        values = form(settings, typed)
        with st.container(horizontal=True):
            saved = st.form_submit_button(t("Save"), type="primary")
            tested = st.form_submit_button(t("Save and test the connection"))
    if saved or tested:
        changed = server().library.settings.changed(**values)
        remember(settings=values, models=[], testing=tested)
        if changed.has_model:
            with suppress(ModelError), st.spinner(t("Testing…")):  # some servers answer but keep no list
                remember(models=list_models(changed))
        st.rerun()
    if st.session_state.pop("testing", False):
        test_connection(session.library)
    if typed:
        st.caption(t("These last until the page is reloaded. To keep them, put them in a file called .env:"))
        defaults = server().library.settings
        lines = [
            f"{variable(name)}={'…' if name == 'openai_api_key' else value}"
            for name, value in typed.items()
            if value != getattr(defaults, name) and value is not None
        ]
        st.code("\n".join(lines) or f"# OPENAI_BASE_URL={OPENAI_URL}", language=None)
    st.caption(t("The library is kept in {place}", place=md(session.library.store.location)))
