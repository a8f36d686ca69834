"""The script that every page carries, and what it reports: a click on a paragraph's flag, and a new connection."""

from urllib.parse import parse_qsl

import streamlit as st

from .. import ASSETS
from ..common.actions import attempt
from ..common.session import Session
from .guard import set_with_undo

SCRIPT = (ASSETS / "bridge.js").read_text("utf-8")


def mount(session: Session) -> None:
    def set_guard() -> None:
        values = dict(parse_qsl(str(st.session_state["bridge"].get("bookmark")).partition("?")[2]))
        if values.get("until", "").isdecimal():
            book = values.get("book", "")
            until = int(values["until"])
            attempt("bookmark", lambda: set_with_undo(session, book, until))

    with st.container(key="unseen-bridge"):
        bridge = st.components.v2.component("yomitoki_bridge", js=SCRIPT, isolate_styles=False)
        bridge(key="bridge", on_bookmark_change=set_guard, on_reconnected_change=lambda: None)
