"""The book in hand and its spoiler guard: at the top of every page, and in the sidebar."""

from bisect import bisect_left
from functools import partial

import streamlit as st

from core.base.book import Book
from core.base.errors import say

from ..common import address
from ..common.inputs import State, menu
from ..common.markup import stop_name
from ..common.session import Session, distinct, remember
from ..common.translation import md, t, translate

ABOUT = say("The spoiler guard. Nothing beyond this point is shown, searched or sent to the model.")


def show_in_hand(session: Session) -> None:
    """A phone hides the sidebar. The guard comes first, since a long title is cut short."""
    book = session.book
    until = session.guards.get(session.book.id)
    guard = t("No guard") if until is None else t("Guarded at {share}", share=f"{until / book.length:.0%}")
    if news := session.library.reading.news(book.id):
        guard += f" · {translate(news)}"
    bar = st.container(key="in-hand" if until is None else "in-hand-guarded")
    with bar.popover(f"**{guard}** · {md(book.full_title)}", icon=":material/flag:", key=f"popover {book.id} {until}"):
        pick(session, book, "top")
        st.caption(translate(ABOUT))


def pick(session: Session, book: Book, where: str, about: str | None = None) -> None:
    position = session.guards.get(book.id, book.length)
    names = {book.length: t("The end (no guard)")}
    place = session.library.reading.place(book.id)
    # With no guard yet, the titles shown are those of the chapters that the reader has opened.
    opened_until = _end_of_chapter(book, place.reached) if place else 0
    known = book.cut(session.guards.get(book.id, opened_until))
    numbered = book.withheld(known.length).chapters
    stops = set(book.stops)
    starts = [chapter.start for chapter in book.chapters]
    for stop in sorted({*stops, position} - {book.length}):
        name = stop_name(known, stop, book.length)
        chapter = bisect_left(starts, stop)
        if stop not in stops:
            name = t("My bookmark: {place}", place=name)
        elif stop > known.length and chapter and numbered[chapter - 1].title:
            name = f"{numbered[chapter - 1].label} · {name}"
        elif stop > known.length and chapter:
            name = t("Chapter {number} · {place}", number=chapter, place=name)
        names[stop] = name
    state = State(f"guard {book.id} {where}", position, partial(session.library.reading.set_guard, book.id))
    menu(t("I have read {title} up to", title=md(book.title)), distinct(names), state, help=about)


def _end_of_chapter(book: Book, position: int) -> int:
    return next((chapter.start for chapter in book.chapters if chapter.start > position), book.length)


def set_with_undo(session: Session, book: str, until: int) -> None:
    """So that a stray tap can be taken back."""
    if (before := session.library.reading.guards().get(book)) != until:
        remember(flagged=(book, until, before))
    set_while_reading(session, book, until)


def set_while_reading(session: Session, book: str, until: int | None) -> None:
    """The open place comes back with the guard, or the Read page would take it for a link to unread text."""
    session.library.reading.set_guard(book, until)
    if until is not None and address.number("start", 0).value >= until:
        last_read = max(until - 1, 0)
        address.go(start=last_read, end=last_read if "end" in st.query_params else None)
