"""The Settings page: the chat model, the vectors, and on a shared server its people."""

from urllib.parse import urlsplit

import streamlit as st

from core.base.errors import say
from core.base.saved_settings import ADDRESS, KEY
from pages.widgets.common.actions import button, show_error
from pages.widgets.common.session import Session
from pages.widgets.common.translation import md, t, translate
from pages.widgets.settings import member_list, model_form, own_account
from pages.widgets.shell.frame import run_page

PAGE_WIDTH = 720


def show_model(session: Session) -> None:
    model_setup = session.library.model_setup
    settings = session.library.settings
    if not settings.has_model:
        st.write(t("No chat model is set up. With one, you also get written answers."))
        return
    host = urlsplit(settings.server).netloc.rpartition("@")[2]
    st.write(t("Chat model: {model}, at {host}", model=f"**{md(settings.model)}**", host=md(host)))
    st.caption(model_form.abilities_line(session))
    if weakness := model_setup.weakness():
        st.caption(translate(weakness))
    needs_key = any(provider.serves(settings.server) and not provider.is_local for provider in model_setup.providers())
    if needs_key and not settings.key:
        st.warning(t("The key was not kept. Type it again."))
    if model_setup.allowed and ADDRESS in model_setup.saved.values and ADDRESS not in model_setup.saved.fixed:
        words = t("Forget this model and its key") if KEY in model_setup.saved.values else t("Forget this model")
        button(words, f"forget {settings.server} {settings.model}", model_setup.disconnect)


def show_assistant_entry(session: Session) -> None:
    with st.expander(t("Use your own assistant (MCP)"), icon=":material/hub:"):
        st.write(
            t(
                "Paste this into the MCP settings of an assistant on this computer. It can then search and read your "
                "books up to each spoiler guard, and change nothing. What it reads goes to its provider."
            )
        )
        st.code(session.library.model_setup.assistant_entry(), "json", wrap_lines=True)


def show(session: Session) -> None:
    st.title(t("Settings"), anchor=False)
    model_setup = session.library.model_setup
    with st.container(width=PAGE_WIDTH):
        with st.container():
            if model_setup.saved.problem:
                show_error(model_setup.saved.problem)
            show_model(session)
            if model_setup.allowed and model_setup.saved.holds_key:
                button(t("Delete the saved key"), "delete key", model_setup.delete_key, icon=":material/key_off:")
        if model_setup.allowed:
            model_form.show(session)
            if not session.user.id:  # the guards that it obeys are those of the app without sign-in
                show_assistant_entry(session)
            st.caption(t("The library is kept in {place}", place=md(session.library.location)))
        else:
            st.caption(t("This library is shared, so only an administrator chooses the model."))
        if session.user.id:
            own_account.show(session)
            if session.user.is_admin:
                member_list.show(session)


run_page(say("Settings"), show, needs_books=False)
