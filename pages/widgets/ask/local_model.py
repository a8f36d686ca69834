"""Finding a model that already runs on this computer, and using it."""

import streamlit as st

from core.base.errors import YomitokiError
from core.base.saved_settings import ADDRESS
from core.facade.for_settings import Provider

from ..common.actions import show_error
from ..common.session import Session, remember
from ..common.translation import md, t, translate
from ..settings import model_download

FORM_WIDTH = 620


def offer(session: Session) -> None:
    model_setup = session.library.model_setup
    settings = session.library.settings
    if settings.has_model and st.session_state.pop("connected", False):
        st.success(t("{model} will write the answers.", model=md(settings.model)))
        if weakness := model_setup.weakness():
            st.caption(translate(weakness))
    if settings.has_model or not model_setup.allowed:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        looking = st.button(t("Use a model on this computer"), icon=":material/computer:")
        st.page_link("pages/Settings.py", label=t("Use a service, with a key"), icon=":material/key:")
    if looking:
        with st.spinner(t("Looking for Ollama and LM Studio…")):
            remember(local_models=model_setup.on_this_computer())
    found: dict[Provider, list[str]] | None = st.session_state.get("local_models")
    if found is None:
        return
    if any(provider.address == settings.ollama_url for provider in found):
        model_download.offer(session)
    choices = {f"{model} · {provider.name}": (provider, model) for provider in found for model in found[provider]}
    if choices:
        _choose(session, choices)
        return
    local = found or [provider for provider in model_setup.providers() if provider.is_local]
    lack = t("The server has no chat model yet.") if found else t("Neither Ollama nor LM Studio is running here.")
    advice = [f"- **{provider.name}**: {md(translate(provider.advice))}" for provider in local]
    st.info("\n".join([lack, *advice]))


def _choose(session: Session, choices: dict[str, tuple[Provider, str]]) -> None:
    model_setup = session.library.model_setup
    with (
        st.form("local model", border=False, width=FORM_WIDTH),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        provider, model = choices[st.selectbox(t("Model"), list(choices))]
        chosen = st.form_submit_button(t("Use this model"), type="primary")
    if not chosen:
        return
    try:
        with st.spinner(t("Testing… A model on this computer may take a minute to load.")):
            model_setup.save(model_setup.other_values() | {ADDRESS: provider.address, "model": model})
            remember(connected=True, local_models=None)
    except YomitokiError as error:
        show_error(error.message)
    else:
        st.rerun()
