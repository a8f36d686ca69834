"""What became of each file that was added, beside the control that it came through."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.base.book import Book
from core.base.errors import Message
from core.facade.for_books import ENCODINGS, Added, Job

from ..common import job_progress
from ..common.actions import button
from ..common.address import link
from ..common.markup import quiet, tag
from ..common.session import Session
from ..common.translation import md, t, translate
from .book_card import ways_in

MOST_WITHOUT_SUMMARY = 2
ENCODING_MENU_WIDTH = 320


def show(session: Session, via: str) -> None:
    jobs = [job for job in session.library.jobs.own("import") if job.via == via]
    job_progress.live_progress(session, jobs)
    ended = [job for job in jobs if not job.active]
    results = [added for job in ended for added in job.result or ()]
    if len(results) > MOST_WITHOUT_SUMMARY:
        known = sum(added.known for added in results)
        new = sum(bool(a.book and not a.known) for a in results)
        refused = sum(len(_failures(job)) for job in ended)
        st.write(t("Added: {new}. Already there: {known}. Refused: {refused}.", new=new, known=known, refused=refused))
    for job in ended:
        for reason in _failures(job):
            st.error(md(f"{job.subject}: {translate(reason)}"))
        if job.read_as:
            _ask_encoding(job, job.read_as)
    distinct = {(added.source, added.book.id, added.known): added for added in results if added.book}
    for added in distinct.values():
        if added.book and added.book.id in session.books:
            _show_added(session.books[added.book.id], added)
    job_progress.note_seen(ended)
    if any(map(_failures, ended)):
        button(t("Dismiss"), f"dismiss {via}", partial(job_progress.dismiss_seen, session), type="tertiary")


def _failures(job: Job) -> list[Message]:
    return [job.error] if job.error else [added.error.message for added in job.result if added.error]


def _ask_encoding(job: Job, read_as: Callable[[str], object]) -> None:
    """For this one file, so that no choice is left to garble a later one."""
    key = f"read as {id(job)}"
    words = t("Read {name} in this encoding", name=md(job.subject))

    def chosen() -> None:
        if encoding := st.session_state[key]:
            read_as(encoding)

    hint = t("Choose or type an encoding")
    st.selectbox(
        words,
        ENCODINGS,
        None,
        key=key,
        on_change=chosen,
        placeholder=hint,
        accept_new_options=True,
        width=ENCODING_MENU_WIDTH,
    )


def _show_added(book: Book, added: Added) -> None:
    words = (
        t("Already in the library: {title}", title=book.title) if added.known else t("Added: {title}", title=book.title)
    )
    left_out = "" if added.known else " ".join(map(translate, added.left_out))
    review = link(t("Check the cast"), "Graph", book=book.id, view="check")
    row = tag("div", "row", tag("span", "", words), *ways_in(book), review)
    file_name = added.source.rpartition("/")[2]
    about = " · ".join(filter(None, [file_name, left_out]))
    st.html(tag("div", "outcome", row, quiet(about)))
    for warning in added.warnings:
        st.warning(md(translate(warning)), icon=":material/warning:")
