"""What became of each file that was added, beside the control that it came through."""

from functools import partial

import streamlit as st

from core.base.book import Book
from core.base.errors import Message
from core.facade.for_books import ENCODINGS, Imported, Job

from ..common import job_progress
from ..common.actions import attempt, button, show_failure
from ..common.address import link
from ..common.markup import quiet, tag
from ..common.session import Session
from ..common.translation import md, t, translate
from .book_links import ways_in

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
        if job.asks == "encoding":
            _ask_encoding(session, job)
        elif job.asks == "place":
            _ask_where(session, job)
    distinct = {(added.source, added.book, added.known): added for added in results}
    for added in distinct.values():
        if added.book in session.books:
            _show_added(session.books[added.book], added)
    job_progress.note_seen([job for job in ended if job.asks != "place"])  # a question waits for its answer
    if any(job.asks or _failures(job) for job in ended):
        button(t("Dismiss"), f"dismiss {via}", partial(session.library.jobs.dismiss, ended), type="tertiary")


def _failures(job: Job) -> list[Message]:
    if job.error:
        return [job.error]
    return [added.error for added in job.result if added.error and job.asks != "place"]


def _ask_where(session: Session, job: Job) -> None:
    (doubt,) = job.result
    add_to = partial(session.library.editor.add_to, job)
    st.info(md(f"{job.subject}: {translate(doubt.error)}"), icon=":material/help:")
    with st.container(horizontal=True):
        button(t("Update that book"), f"update by {job.id}", partial(add_to, doubt.may_update))
        button(t("Add as a book of its own"), f"keep apart {job.id}", partial(add_to, ""))


def _ask_encoding(session: Session, job: Job) -> None:
    """For this one file, so that no choice is left to garble a later one."""
    key = f"read as {job.id}"
    words = t("Read {name} in this encoding", name=md(job.subject))

    def chosen() -> None:
        if encoding := st.session_state[key]:
            attempt(key, partial(session.library.editor.read_as, job, encoding))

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
    show_failure(key)


def _show_added(book: Book, added: Imported) -> None:
    if added.updated:
        words = t("Updated: {title}", title=book.full_title)
    elif added.known:
        words = t("Already in the library: {title}", title=book.full_title)
    else:
        words = t("Added: {title}", title=book.full_title)
    left_out = "" if added.known else " ".join(map(translate, added.left_out))
    review = link(t("Check the cast"), "Graph", book=book.id, view="check")
    row = tag("div", "row", tag("span", "", words), *ways_in(book), review)
    file_name = added.source.rpartition("/")[2]
    about = " · ".join(filter(None, [file_name, translate(added.remark) if added.remark else "", left_out]))
    st.html(tag("div", "outcome", row, quiet(about)))
    for warning in added.warnings:
        st.warning(md(translate(warning)), icon=":material/warning:")
