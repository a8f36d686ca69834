"""The sidebar: pages, the spoiler guard, work in progress and the language."""

from bisect import bisect_left
from functools import partial

import streamlit as st

from core.base.types import Book

from ..common import progress as work
from ..common.language import LANGUAGES, language, md, t
from ..common.markup import stop_name
from ..common.session import Session, distinct, mirrored, remember
from .sign_in import sign_out


def show(session: Session) -> None:
    with st.sidebar:
        st.html('<p class="brand">Yomitoki <span lang="ja">読み解き</span></p>')
        with st.container(gap="xxsmall"):
            for script, name, icon in (
                ("app.py", t("Ask"), "forum"),
                ("pages/Library.py", t("Library"), "library_books"),
                ("pages/Graph.py", t("Graph"), "hub"),
                ("pages/Read.py", t("Read"), "menu_book"),
                ("pages/Compare.py", t("Compare"), "view_column"),
                ("pages/Evaluate.py", t("Evaluate"), "fact_check"),
                ("pages/Settings.py", t("Settings"), "settings"),
            ):
                st.page_link(script, label=name, icon=f":material/{icon}:", width="stretch")
        if session.books:
            _spoiler_guard(session, session.book)
        work.watch(session)
        st.segmented_control(
            t("Language"),
            LANGUAGES,
            format_func=LANGUAGES.__getitem__,
            required=True,
            label_visibility="collapsed",
            **mirrored("language widget", language(), lambda chosen: remember(language=chosen)),
        )
        if session.person:
            st.button(t("Sign out"), icon=":material/logout:", type="tertiary", on_click=sign_out)


def _spoiler_guard(session: Session, book: Book) -> None:
    position = session.positions.get(book.id, book.length)
    names = {book.length: t("The end (no guard)")}
    known, stops, starts = book.cut(position), set(book.stops), [chapter.start for chapter in book.chapters]
    for stop in sorted({*stops, position} - {book.length}):
        name, chapter = stop_name(known, stop, book.length), bisect_left(starts, stop)
        if stop not in stops:
            name = t("My bookmark: {place}", place=name)
        elif stop > position and chapter:
            name = t("Chapter {number} · {place}", number=chapter, place=name)
        names[stop] = name
    names = distinct(names)
    change = partial(session.reader.set_position, book.id)
    st.selectbox(
        t("I have read {title} up to", title=md(book.title)),
        names,
        format_func=names.__getitem__,
        help=t("The spoiler guard. Nothing beyond this point is shown, searched or sent to the model."),
        **mirrored("position", position, lambda stop: change(None if stop == book.length else stop)),
    )
