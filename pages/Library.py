"""The Library page: add books, and look after the ones that are there."""

import streamlit as st

from core.base.errors import say
from pages.widgets.common import address, book_menus, controls, job_progress
from pages.widgets.common.inputs import line
from pages.widgets.common.session import Session
from pages.widgets.common.translation import t
from pages.widgets.library import add_forms, book_card, series_forms
from pages.widgets.shell.frame import run_page

BOOKS_A_PAGE = 12


def show(session: Session) -> None:
    st.title(t("Library"), anchor=False)
    add_forms.show(session)
    series_forms.show(session)
    if not session.books:
        job_progress.samples_button(session)
        return
    st.header(t("Books: {count}", count=len(session.books)), anchor=False)
    books = list(reversed(session.books.values()))
    if len(books) > BOOKS_A_PAGE:
        words = line(t("Find by title or author"), address.text("find"), icon=":material/search:")
        books = book_menus.matching(books, words)
    listing = st.container()
    shown = controls.one_page(books, BOOKS_A_PAGE, "shelf")
    with listing:
        for book in shown:
            book_card.show(session, book)
        if not books:
            st.caption(t("Nothing found."))


run_page(say("Library"), show, needs_books=False)
