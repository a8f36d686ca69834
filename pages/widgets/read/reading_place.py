"""Where the book is open. The address says so, and the library remembers it, with how far the page was scrolled."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.facade.for_reading import View

from .. import ASSETS
from ..common import address
from ..common.actions import attempt, button
from ..common.session import Session, remember
from ..common.translation import t

SCRIPT = (ASSETS / "place.js").read_text("utf-8")


@dataclass(frozen=True)
class Opened:
    start: int
    end: int  # beyond the start, if a citation is marked
    scroll_to: int


def is_looking_up() -> bool:
    """A citation or a search hit opens the book with an `end`, and leaves the reader's own place as it is."""
    return "end" in st.query_params


def turn_to(start: int) -> None:
    address.go(start=start, end=start if is_looking_up() else None, q=None, results=None, by=None)


def read_from(start: int | None) -> None:
    """None is the reader's own place."""
    address.go(start=start, end=None, q=None, results=None, by=None)


def show_way_back(opened: Opened) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="way-back"):
        if is_looking_up():
            button(t("Back to my place"), "back to place", partial(read_from, None), icon=":material/undo:")
            button(t("Make this my place"), f"read from {opened.start}", partial(read_from, opened.start))


def find(session: Session, view: View) -> Opened:
    saved = session.library.reading.place(view.id)
    asked = address.number("start", -1).value
    last_read = max(view.until - 1, 0)
    if asked >= 0:
        start = asked
    elif saved:
        start = saved.opened
    else:
        start = last_read if view.is_cut else 0
    if start > last_read:
        if asked >= 0 and view.is_cut:
            st.info(t("That place is beyond where you have read."))
        address.go(book=view.id)
        return Opened(last_read, last_read, last_read)
    end = max(address.number("end", start).value, start)
    address.go(book=view.id, start=start)
    if is_looking_up():
        remember(reading=(None, None))
        return Opened(start, end, start)
    opened: Opened
    before, opened = st.session_state.get("reading", (None, None))
    if before != (view.id, start, end) or asked < 0 or session.library.reading.returns_after_a_break(view.id):
        # After a reload or a visit to another page, the reader goes on from where they had scrolled to.
        returning = saved and saved.opened == start and (before is None or asked < 0)
        scroll_to = min(saved.reached, last_read) if saved and returning else start
        opened = Opened(start, end, scroll_to)
        session.library.reading.set_place(view.id, start, opened.scroll_to)
        remember(reading=((view.id, start, end), opened))
    return opened


@st.fragment
def follow_scrolling(session: Session, book: str, opened: int) -> None:
    """In a fragment, so that scrolling does not draw the page again."""

    def save() -> None:
        page, _, reached = str(st.session_state["scrolled"].get("reached")).partition(":")
        if page == str(opened) and reached.isdecimal():
            attempt("scrolled", lambda: session.library.reading.set_place(book, opened, int(reached)))

    with st.container(key="unseen-place"):
        component = st.components.v2.component("yomitoki_place", js=SCRIPT, isolate_styles=False)
        component(key="scrolled", on_reached_change=save)
