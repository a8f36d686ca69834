"""The Library page: add books, and look after the ones that are there."""

import streamlit as st

from core.base.errors import say
from pages.widgets.common import address, book_menus, controls, job_progress
from pages.widgets.common.inputs import State, line
from pages.widgets.common.markup import reveal
from pages.widgets.common.session import Session, remember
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
        search = State("find", address.text("find").value, lambda new: address.go(find=new or None, shelf=None))
        if words := line(t("Find by title or author"), search, icon=":material/search:"):
            books = book_menus.matching(books, words)
            st.caption(t("Found: {count}", count=len(books)) if books else t("Nothing found."))
    listing = st.container()
    shown = controls.one_page(books, BOOKS_A_PAGE, "shelf")
    with listing:
        page = st.query_params.get("shelf")
        if page or st.session_state.get("has_paged"):  # the pager is below the books
            remember(has_paged=bool(page))
            st.html(reveal(f"shelf {page}", "cited"))
        for book in shown:
            book_card.show(session, book)


run_page(say("Library"), show, needs_books=False)
