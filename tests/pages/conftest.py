import pytest
import streamlit as st
from streamlit import config

from support.browser import browser, start, visit  # noqa: F401


@pytest.fixture(autouse=True)
def fresh_server():
    st.cache_resource.clear()
    config.set_option("server.address", "localhost")
