"""The sidebar: pages, the spoiler guard, work in progress and the language."""

from functools import partial

import streamlit as st

from core.model import Book

from . import work
from .language import LANGUAGES, language, md, t
from .session import Session, mirrored, remember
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
    position = min(session.positions.get(book.id, book.length), book.length)
    names = {book.length: t("The end (no guard)")}
    for stop in sorted({*book.stops, position} - {book.length}):
        names[stop] = _stop_name(book, stop, position)
    change = partial(session.reader.set_position, book.id)
    st.selectbox(
        t("I have read {title} up to", title=md(book.title)),
        names,
        format_func=names.__getitem__,
        help=t("The spoiler guard. Nothing beyond this point is shown, searched or sent to the model."),
        **mirrored("position", position, lambda stop: change(None if stop == book.length else stop)),
    )


def _stop_name(book: Book, stop: int, position: int) -> str:
    share = f"{stop * 100 // book.length}%"
    if stop not in book.stops:
        return t("My bookmark ({share})", share=share)
    if len(book.chapters) < 3:
        return share
    # A chapter's title can give the story away, so one that is unread goes by its number.
    title = book.chapter_label(stop - 1) if stop <= position else t("End of this chapter")
    return f"{book.stops.index(stop) + 1}. {title} ({share})"
