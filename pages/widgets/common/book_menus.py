"""Choosing books. A large library is searched and paged, so that no menu sends every title to the browser."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.base.book import Book
from core.facade.for_books import plain_title

from . import address
from .actions import button
from .inputs import State, kept, line, menu, pager, several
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
    with st.container(gap="xxsmall", key="book-finder"):
        if chosen and style.get("label_visibility") != "collapsed":
            st.caption(label)
        words = session.names.get(chosen or "") or first.get(chosen or "", label)
        _finder(session, words, list(session.books.values()), replace(state, value=chosen), first)
    return chosen


def several_books(
    session: Session, label: str, books: Sequence[Book], state: State[list[str]], **style: Any
) -> list[str]:
    """In the order in which they were chosen."""
    is_large = len(session.books) > MOST_IN_A_MENU
    offered = {book.id: session.names[book.id] for book in books if not is_large or book.id in state.value}
    chosen = several(label, offered, state, st.multiselect, **style)
    if is_large and len(chosen) != style.get("max_selections"):
        adding = State(state.name, " ".join(chosen), lambda book: state.change([*chosen, book]))
        _finder(session, t("Choose a book"), [book for book in books if book.id not in chosen], adding, {})
    return chosen


def _finder(session: Session, words: str, books: Sequence[Book], state: State[Any], first: Mapping[str, str]) -> None:
    """The newest book comes first. Choosing one changes the key, which closes it."""
    key = f"finder {state.name} {state.value}"
    with st.popover(md(words), icon=":material/menu_book:", width="stretch", wrap=False, key=key):
        wanted = line(t("Find by title or author"), kept(f"find in {state.name}", ""), icon=":material/search:")
        found = matching(reversed(books), wanted)
        listing = st.container(gap=None)
        pages = math.ceil(len(found) / BOOKS_A_PAGE)
        page = pager(pages, kept(f"page of {state.name} {wanted}", 1), max_visible_pages=PAGES_SHOWN)
        shown = {book.id: session.names[book.id] for book in found[(page - 1) * BOOKS_A_PAGE : page * BOOKS_A_PAGE]}
        with listing:
            for book, name in {**first, **shown}.items():
                button(md(name), f"choose {state.name} {book}", partial(state.change, book), type="tertiary")
            if not found:
                st.caption(t("Nothing found."))
