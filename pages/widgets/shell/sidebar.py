"""The sidebar: pages, the spoiler guard, the language and work in progress."""

from bisect import bisect_left
from functools import partial

import streamlit as st

from core.base.errors import say
from core.base.types import Book
from core.library import Job

from ..common import progress
from ..common.inputs import State, menu, pills
from ..common.language import LANGUAGES, language, md, t, translate
from ..common.markup import stop_name
from ..common.session import Session, distinct, remember
from .sign_in import sign_out

PAGES = (
    ("app.py", say("Ask"), "forum"),
    ("pages/Library.py", say("Library"), "library_books"),
    ("pages/Graph.py", say("Graph"), "hub"),
    ("pages/Read.py", say("Read"), "menu_book"),
    ("pages/Compare.py", say("Compare"), "view_column"),
    ("pages/Evaluate.py", say("Evaluate"), "fact_check"),
    ("pages/Settings.py", say("Settings"), "settings"),
)
RETURNED_TO = ("Graph", "Compare")  # the other pages find their own place in the library


def show(session: Session) -> None:
    def change_language(chosen: str) -> None:
        remember(language=chosen)
        session.reader.prefer("language", chosen)

    with st.sidebar:
        st.html('<p class="brand">Yomitoki <span lang="ja">読み解き</span></p>')
        with st.container(gap="xxsmall"):
            for script, name, icon in PAGES:
                query = _last_address(session, name.template)
                st.page_link(
                    script, label=translate(name), icon=f":material/{icon}:", width="stretch", query_params=query
                )
        if session.books:
            _spoiler_guard(session, session.book)
        pills(t("Language"), LANGUAGES, State("language", language(), change_language), label_visibility="collapsed")
        if session.reader.person:
            st.button(t("Sign out"), icon=":material/logout:", type="tertiary", on_click=sign_out)


def show_work(session: Session, running: list[Job]) -> None:
    with st.sidebar:
        progress.watch(session, running)


def _last_address(session: Session, page: str) -> dict[str, str]:
    last: dict[str, str] = st.session_state.get("addresses", {}).get(page, {})
    if page in RETURNED_TO and page != st.session_state["page"] and session.books:
        if last.get("book", session.book.id) == session.book.id:
            return last
    return {"book": session.book.id} if session.books and page in ("Graph", "Read") else {}


def _spoiler_guard(session: Session, book: Book) -> None:
    position = session.guards.get(book.id, book.length)
    names = {book.length: t("The end (no guard)")}
    known, stops, starts = book.cut(position), set(book.stops), [chapter.start for chapter in book.chapters]
    for stop in sorted({*stops, position} - {book.length}):
        name, chapter = stop_name(known, stop, book.length), bisect_left(starts, stop)
        if stop not in stops:
            name = t("My bookmark: {place}", place=name)
        elif stop > position and chapter:
            name = t("Chapter {number} · {place}", number=chapter, place=name)
        names[stop] = name
    menu(
        t("I have read {title} up to", title=md(book.title)),
        distinct(names),
        State(f"guard {book.id}", position, partial(session.reader.set_guard, book.id)),
        help=t("The spoiler guard. Nothing beyond this point is shown, searched or sent to the model."),
    )
