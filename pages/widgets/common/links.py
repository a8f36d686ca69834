"""Links inside HTML. A plain one would reload the app and lose the session, so a script hands its clicks to Python."""

from html import escape
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from .. import ASSETS
from .session import Session, remember

SCRIPT = (ASSETS / "links.js").read_text("utf-8")
TARGETS = {"./": "app.py", "Read": "pages/Read.py", "Graph": "pages/Graph.py"}
BOOKMARK = "#bookmark"


def link(text: str, page: str, hint: str = "", **query: str | int) -> str:
    address = escape(f"{page}?{urlencode(query)}")
    return f'<a class="inside" href="{address}" title="{escape(hint)}">{escape(text)}</a>'


def follow(session: Session) -> None:
    """Goes where the last click pointed, and takes the book in the address in hand."""
    with st.container(key="links"):
        bridge = st.components.v2.component("yomitoki_links", js=SCRIPT, isolate_styles=False)
        clicked = bridge(key="link", on_clicked_change=lambda: None).get("clicked")
    page, _, query = str(clicked or "").partition("?")
    values = dict(parse_qsl(query))
    if page == BOOKMARK and values.get("book") in session.books and values.get("until", "").isdecimal():
        session.reader.set_position(values["book"], int(values["until"]))
        st.rerun()
    if page in TARGETS:
        remember(followed=None)
        st.switch_page(TARGETS[page], query_params=values)
    # Only on arrival: after that, the menus decide.
    arrived = st.query_params.to_dict()
    if arrived != st.session_state.get("followed") and arrived.get("book") in session.books:
        remember(book=arrived["book"], arrival=arrived)
    remember(followed=arrived)


def arrival() -> dict[str, str]:
    """What the link that led here asked for. It is given once."""
    return dict(st.session_state.pop("arrival", {}))
