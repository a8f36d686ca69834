"""The script that every page carries, and what it reports: a click on a paragraph's flag, and a new connection."""

from urllib.parse import parse_qsl

import streamlit as st

from .. import ASSETS
from ..common.actions import attempt
from ..common.session import Session, remember

SCRIPT = (ASSETS / "bridge.js").read_text("utf-8")


def mount(session: Session) -> None:
    def set_guard() -> None:
        values = dict(parse_qsl(str(st.session_state["bridge"].get("bookmark")).partition("?")[2]))
        if values.get("until", "").isdecimal():
            book, until = values.get("book", ""), int(values["until"])
            if (before := session.reader.guards().get(book)) != until:
                remember(flagged=(book, until, before))  # so that a stray tap can be undone
            attempt("bookmark", lambda: session.reader.set_guard(book, until))

    with st.container(key="unseen-bridge"):
        bridge = st.components.v2.component("yomitoki_bridge", js=SCRIPT, isolate_styles=False)
        bridge(key="bridge", on_bookmark_change=set_guard, on_reconnected_change=lambda: None)
