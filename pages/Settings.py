"""The Settings page: the chat model and the vectors, for this browser session."""

from typing import Any

import streamlit as st

from core.base.errors import say
from core.library import Settings, variable
from pages.widgets.common.language import md, t
from pages.widgets.common.session import Session, remember, shared_library
from pages.widgets.shell.frame import run_page


def form(current: Settings, typed: dict[str, Any]) -> dict[str, Any]:
    """The environment's key is never put in a field, and its address only as the absence of another."""
    base = shared_library().settings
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
        values["local_embedding_model"] = left.text_input(
            t("The embedding model on this machine"),
            current.local_embedding_model,
            placeholder=t("The default"),
            help=t("A sentence-transformers model on Hugging Face, or a folder that holds one."),
        )
        values["context_tokens"] = right.number_input(
            t("Context size, in tokens"),
            2048,
            value=current.context_tokens,
            step=1024,
            placeholder=str(current.context),
        )
        values["window"] = right.number_input(
            t("Characters in each graph request"), 500, value=current.window, step=500
        )
        values["timeout"] = right.number_input(t("Seconds to wait for a reply"), 0.1, value=current.timeout, step=10.0)
    secrets = {"openai_base_url": address.strip(), "openai_api_key": key.strip()}
    return values | {name: value for name, value in secrets.items() if value}


def show(session: Session) -> None:
    st.title(t("Settings"), anchor=False)
    settings, typed = session.reader.settings, st.session_state.get("settings", {})
    if settings.has_model:
        st.write(t("Chat model: {model}", model=md(settings.model)))
    else:
        st.write(t("No chat model is set up. Give a key for OpenAI, or the address of another server."))
    if session.reader.person:
        st.info(t("This library is shared, so its settings are made on the server."))
        return
    with st.form("model", width=860):
        values = form(settings, typed)
        with st.container(horizontal=True):
            saved = st.form_submit_button(t("Save"), type="primary")
            tested = st.form_submit_button(t("Save and test the connection"))
    if saved or tested:
        with st.spinner(t("Testing…")):
            models = shared_library().reader(**values).models()
        remember(settings=values, models=models, testing=tested)
        st.rerun()
    if st.session_state.pop("testing", False):
        with st.spinner(t("Testing…")):
            session.reader.test_connection()
        st.success(t("{model} answers.", model=md(settings.model)))
    defaults = shared_library().settings
    changed = {name: value for name, value in typed.items() if value not in (getattr(defaults, name), None)}
    if changed:
        st.caption(t("These last until the page is reloaded. To keep them, put them in a file called .env:"))
        lines = (f"{variable(name)}={'…' if name == 'openai_api_key' else value}" for name, value in changed.items())
        st.code("\n".join(lines), language=None, width=860)
    st.caption(t("The library is kept in {place}", place=md(shared_library().store.location)))


run_page(say("Settings"), show, needs_books=False)
