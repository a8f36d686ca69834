"""Opening the browser, which Streamlit leaves to an app that has middleware."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st


@asynccontextmanager
async def open_browser(_: object) -> AsyncIterator[None]:
    if not st.get_option("server.headless"):
        scheme = "https" if st.get_option("server.sslCertFile") else "http"
        base = st.get_option("server.baseUrlPath").strip("/")
        address = f"{scheme}://localhost:{st.get_option('server.port')}/{base}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    yield
