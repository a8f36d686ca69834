"""Whether people must sign in, and how."""

import streamlit as st

from core.base.settings import load_settings


def uses_oidc() -> bool:
    return st.secrets.load_if_toml_exists() and "auth" in st.secrets


@st.cache_resource(show_spinner=False)
def needs_sign_in() -> bool:
    return uses_oidc() or bool(load_settings().password)
