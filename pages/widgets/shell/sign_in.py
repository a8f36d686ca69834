"""Who is there. A library that others can reach shows nothing until they have signed in."""

import time

import streamlit as st

from core.base.errors import InputError
from core.library import Library, is_loopback

from ..common.language import md, t, translate
from ..common.session import remember

WAIT_AFTER_FAILURE = 1.0


def uses_oidc() -> bool:
    return st.secrets.load_if_toml_exists() and "auth" in st.secrets


def require_sign_in(library: Library) -> str:
    """The person's identity, which is empty on a private library. For anyone else the page stops here."""
    if uses_oidc():
        if st.user.get("is_logged_in"):
            return f"oidc:{st.user.get('iss')}:{st.user.get('sub')}"
        st.title("Yomitoki", anchor=False)
        st.button(t("Sign in"), type="primary", on_click=st.login)
    elif library.settings.password:
        if person := st.session_state.get("person"):
            return str(person)
        _password_form(library)
    elif is_loopback(st.get_option("server.address")):
        return ""
    else:
        st.error(t("Serving beyond localhost needs sign-in. Set YOMITOKI_PASSWORD, or set up OIDC."))
    return st.stop()


def sign_out() -> None:
    st.session_state.clear()
    if uses_oidc():
        st.logout()


def _password_form(library: Library) -> None:
    st.title("Yomitoki", anchor=False)
    with st.form("sign in", width=420):
        shared = st.text_input(t("The library's password"), type="password")
        name = st.text_input(t("Your name"), autocomplete="username")
        own = st.text_input(t("Your own password"), type="password")
        st.caption(t("The first time, choose one. It keeps your conversations and reading positions yours."))
        if st.form_submit_button(t("Sign in"), type="primary"):
            try:
                remember(person=library.sign_in(shared, name, own))
            except InputError as error:
                time.sleep(WAIT_AFTER_FAILURE)
                st.error(md(translate(error.message)))
            else:
                st.rerun()
