"""Choosing books. A large library is searched and paged, so that no menu sends every title to the browser."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.base.book import Book
from core.facade.for_books import plain_title

from . import address
from .actions import button
from .inputs import State, kept, line, menu, pager
from .session import Session
from .translation import md, t

ANY_BOOK = "any"
MOST_IN_A_MENU = 50
BOOKS_A_PAGE = 8
PAGES_SHOWN = 5


def matching(books: Iterable[Book], words: str) -> list[Book]:
    """Those whose title or author has each of the words."""
    found = list(books)
    for word in words.split():
        wanted = plain_title(word)
        found = [book for book in found if wanted in plain_title(book.full_title + book.author)]
    return found


def pick_book(session: Session) -> str:
    """The rest of the address belongs to the book, and goes with it."""
    state = State("book-menu", session.book.id, lambda book: st.query_params.from_dict({"book": book}))
    return str(book_menu(session, t("Book"), state))


def pick_book_or_any(session: Session, heading: str = "visible") -> tuple[str, ...]:
    """The chosen book, or none."""

    def change(book: str) -> None:
        address.go(book=None if book == ANY_BOOK else book)

    state = State("book-menu", st.query_params.get("book", ""), change)
    chosen = book_menu(session, t("Book"), state, {ANY_BOOK: t("Let the app choose")}, label_visibility=heading)
    return () if chosen == ANY_BOOK else (chosen,)


def book_menu(
    session: Session, label: str, state: State[Any], first: Mapping[str, str] | None = None, **style: Any
) -> Any:
    """`first` are choices that are not books."""
    first = dict(first or {})
    if len(session.books) <= MOST_IN_A_MENU:
        return menu(label, first | session.names, state, **style)
    chosen = state.value if state.value in session.books else next(iter(first), None)
    with st.container(gap="xxsmall"):
        if chosen and style.get("label_visibility") != "collapsed":
            st.caption(label)
        name = session.names[chosen] if chosen in session.books else first.get(chosen or "", label)
        # A new key closes it.
        with st.popover(md(name), icon=":material/menu_book:", width="stretch", key=f"{state.name} {chosen}"):
            choices = first | _one_page(session, state.name, list(session.books.values()))
            with st.container(gap=None):
                for book, words in choices.items():
                    button(md(words), f"choose {state.name} {book}", partial(state.change, book), type="tertiary")
    return chosen


def offered_books(session: Session, name: str, books: Sequence[Book], chosen: Iterable[str]) -> dict[str, str]:
    """The options of a menu of several books: those chosen, and in a large library one page of the others."""
    if len(session.books) <= MOST_IN_A_MENU:
        return {book.id: session.names[book.id] for book in books}
    allowed = {book.id for book in books}
    found = _one_page(session, name, books)
    return {book: session.names[book] for book in chosen if book in allowed} | found


def _one_page(session: Session, name: str, books: Sequence[Book]) -> dict[str, str]:
    """It draws the search and the pager. The newest book comes first."""
    words = line(t("Find by title or author"), kept(f"find in {name}", ""), icon=":material/search:")
    found = matching(reversed(books), words)
    if not found:
        st.caption(t("Nothing found."))
    pages = math.ceil(len(found) / BOOKS_A_PAGE)
    page = pager(pages, kept(f"page of {name} {words}", 1), max_visible_pages=PAGES_SHOWN)
    return {book.id: session.names[book.id] for book in found[(page - 1) * BOOKS_A_PAGE : page * BOOKS_A_PAGE]}
