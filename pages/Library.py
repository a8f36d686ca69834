"""The Library page: add books, and look after the ones that are there."""

import streamlit as st

from core.books.catalog import plain_title
from pages.widgets.common import controls
from pages.widgets.common import progress as work
from pages.widgets.common.language import t
from pages.widgets.common.session import kept
from pages.widgets.library import adding, book_card
from pages.widgets.shell.frame import page

BOOKS_A_PAGE = 12

with page(t("Library"), needs_books=False) as session:
    st.title(t("Library"), anchor=False)
    adding.show(session)
    if not session.books:
        work.samples_button(session)
        st.stop()
    st.subheader(t("Books: {count}", count=len(session.books)), anchor=False)
    books = list(reversed(session.books.values()))
    if len(books) > BOOKS_A_PAGE:
        wanted = plain_title(
            st.text_input(t("Find by title or author"), icon=":material/search:", **kept("shelf search", ""))
        )
        books = [book for book in books if wanted in plain_title(book.title + book.author)]
    shelf = st.container()
    shown = controls.one_page(books, BOOKS_A_PAGE)
    with shelf:
        for book in shown:
            book_card.show(session, book)
        if not books:
            st.caption(t("Nothing found."))
    if st.session_state.pop("resumed", False):
        st.rerun()  # so that the sidebar watches the new work
