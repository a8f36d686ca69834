"""Choosing a provider, and listing, testing and saving its model."""

import streamlit as st

from core.base.errors import YomitokiError, say
from core.base.saved_settings import ADDRESS, KEY
from core.facade.for_settings import Provider

from ..common.actions import show_error
from ..common.inputs import kept, menu
from ..common.session import Session, remember
from ..common.translation import md, t, translate
from . import model_download
from .model_fields import Fields

OTHER = Provider("Other", "", say("Any OpenAI-compatible server will do, such as vLLM, llama.cpp or DeepSeek."))


def show(session: Session) -> None:
    model_setup = session.library.model_setup
    settings = session.library.settings
    saved = model_setup.saved
    providers = {provider.name: provider for provider in (*model_setup.providers(), OTHER)}
    in_use = next((provider for provider in providers.values() if provider.serves(settings.server)), OTHER)
    # What is saved is part of each name, so that a form left open in another tab cannot bring back older values.
    version = hash(repr((saved.values, saved.keeps_key)))
    labels = {name: t("Another server") if provider is OTHER else name for name, provider in providers.items()}
    state = kept(f"provider {version}", _likeliest(session, in_use).name)
    provider = providers[menu(t("Provider"), labels, state, disabled=ADDRESS in saved.fixed)]
    if not (provider is in_use and settings.has_model and provider.is_local):
        st.caption(md(translate(provider.advice)))
    if provider.address == settings.ollama_url and ADDRESS not in saved.fixed:
        model_download.offer(session)
    name = f"settings {version} {provider.name}"
    fields = Fields(saved, provider, provider is in_use, name)
    with st.form(name, enter_to_submit=False):
        keep_key = fields.server(st.session_state.get(f"{name} models", []))
        listing = st.form_submit_button(t("List the models"), icon=":material/list:")
        listed = st.container()
        with st.expander(t("Context size, prices and limits"), type="compact"):
            assumed = settings if provider is in_use else saved.with_values({ADDRESS: provider.address})
            fields.limits(assumed, model_setup.context(assumed))
        with st.expander(t("Vectors"), type="compact"):
            fields.vectors()
        with st.container(horizontal=True):
            testing = st.form_submit_button(t("Test and save"), type="primary")
            saving = st.form_submit_button(t("Save without testing"))
        outcome = st.container()
    if count := st.session_state.pop("listed", None):
        listed.success(t("Models found: {count}. Choose one above.", count=count))
    if st.session_state.pop("saved", False):
        outcome.success(f"{t('Saved.')} {abilities_line(session) if settings.has_model else ''}")
    with listed if listing else outcome:
        try:
            if (listing or testing or saving) and not fields.values[ADDRESS]:
                st.error(t("Give the server's address."))
            elif listing:
                _list(session, fields)
            elif testing or saving:
                _save(session, fields, keep_key, testing)
        except YomitokiError as error:
            show_error(error.message)


def _likeliest(session: Session, in_use: Provider) -> Provider:
    """The one that is downloading a model, or is in use, or has its key in the environment."""
    library = session.library
    providers = library.model_setup.providers()
    if any(job.active for job in library.jobs.own("pull")):
        return next(one for one in providers if one.address == library.settings.ollama_url)
    with_keys = (one for one in providers if library.model_setup.saved.is_fixed(KEY, one.address))
    return in_use if library.settings.has_model else next(with_keys, in_use)


def abilities_line(session: Session) -> str:
    model_setup = session.library.model_setup
    settings = session.library.settings
    abilities = model_setup.abilities()
    if not abilities.tested:
        return t("It has not been tested.")
    names = {"tools": t("Tools"), "schemas": t("Schemas"), "streaming": t("Streaming")}
    found = [f"{name} {'✗' if feature in abilities.lacks else '✓'}" for feature, name in names.items()]
    size = t("Context: {count} tokens", count=model_setup.context(settings))
    told = abilities.context or abilities.is_ollama or settings.context_tokens
    return " · ".join([*found, size if told else t("{size} (assumed)", size=size)])


def _list(session: Session, fields: Fields) -> None:
    with st.spinner(t("Asking the server…")):
        models = session.library.model_setup.models(fields.values)
    if not models:
        st.warning(t("The server has no chat model yet.") + " " + md(translate(fields.provider.advice)))
        return
    remember(listed=len(models), **{f"{fields.name} models": models})
    st.rerun()


def _save(session: Session, fields: Fields, keep_key: bool, testing: bool) -> None:
    model_setup = session.library.model_setup
    values = fields.values
    if fields.in_use and not session.library.settings.has_model and not values.get(KEY) and not testing:
        # OpenAI's address is only the form's default. Without a key, the user came for the other settings.
        if values[ADDRESS] == fields.provider.address:
            values = values | {ADDRESS: ""}
    with st.spinner(t("Testing… A model on this computer may take a minute to load.")):
        model_setup.save(values, keep_key, testing)
        remember(saved=True)
    st.rerun()
