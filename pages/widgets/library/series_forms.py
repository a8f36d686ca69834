"""Joining volumes: the series that the titles suggest, the form, and what came of it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.base.book import Book
from core.facade.for_books import series_title

from ..common import job_progress
from ..common.actions import button, show_error
from ..common.book_menus import several_books
from ..common.inputs import kept
from ..common.markup import bold, quiet, tag
from ..common.session import Session, remember
from ..common.translation import t
from .book_links import ways_in

LONGEST_TITLE = 100


def show(session: Session) -> None:
    jobs = session.library.jobs.own("rearrange")
    job_progress.live_progress(session, jobs)
    ended = [job for job in jobs if not job.active]
    for job in ended:
        if job.error:
            show_error(job.error)
        for book in job.result or ():
            if book in session.books:
                _show_made(session.books[book])
    job_progress.note_seen(ended)
    if len(ended) == len(jobs) and not any(job.active for job in session.library.jobs.own("import")):
        for books in session.library.series.offers()[:1]:
            if all(book.id in session.books for book in books):  # one may have arrived since the page began
                _offer(session, books)


def _show_made(book: Book) -> None:
    volumes = t("volumes: {count}", count=len(book.volumes)) if book.volumes else ""
    about = " · ".join(filter(None, [volumes, t("chapters: {count}", count=len(book.chapters))]))
    row = tag("div", "row", tag("span", "", t("Ready: {title}", title=book.full_title)), *ways_in(book))
    st.html(tag("div", "outcome", row, quiet(about)))


def _offer(session: Session, books: Sequence[Book]) -> None:
    name = " ".join(["series", *(book.id for book in books)])
    with st.container(border=True):
        st.html(bold(t("Are these volumes of one story?")))
        with join_form(session, name, books):
            button(t("Not a series"), f"decline {name}", partial(session.library.series.decline, books))


def join_form(session: Session, name: str, books: Sequence[Book]) -> DeltaGenerator:
    """It gives the row of its button."""
    own = [book for book in session.books.values() if session.user.may_change(book.owner)]
    volumes = kept(f"volumes {name}", [book.id for book in books])
    several_books(session, t("Volumes, in reading order"), own, volumes, placeholder="")
    st.text_input(t("Title of the whole"), series_title(books), max_chars=LONGEST_TITLE, key=f"whole {name}")
    st.caption(t("They become one book, with one cast and one guard. You can split it again."))

    def join() -> None:
        job_progress.dismiss_seen(session)
        session.library.series.join(kept(volumes.name, volumes.value).value, st.session_state[f"whole {name}"])
        remember(opened={})

    row = st.container(horizontal=True)
    with row:
        button(t("Join into one book"), f"join {name}", join, type="primary")
    return row
