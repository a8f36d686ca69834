"""Starting background work, and showing how it is going."""

from collections.abc import Sequence

import streamlit as st

from core.base.errors import ModelError
from core.library import Added, Library
from core.library.jobs import Job, Jobs, Kind
from core.samples import STORIES

from .language import md, t
from .session import Session, action, remember

KINDS: tuple[Kind, ...] = ("import", "vectors", "build", "evaluate")
POLL_SECONDS = 0.7


def add_book(session: Session, name: str, data: bytes | None = None, encoding: str = "") -> None:
    """Without data, the name is an address."""
    library, jobs = session.library, session.jobs

    def run(job: Job) -> list[Added]:
        results = library.add(name, data=data, encoding=encoding)
        for added in results:
            if added.book and not added.known:
                make_vectors(jobs, library, added.book.id)
        return results

    remember(book=None, pinned=False)
    jobs.start(Job("import", name, session.person), run)


def make_vectors(jobs: Jobs, library: Library, book: str) -> None:
    if library.embedder():
        jobs.start(Job("vectors", book), lambda job: library.embed(book, progress=job.progress))


def want_vectors(jobs: Jobs, library: Library, book: str) -> None:
    """A question does not wait for vectors. It is told why they failed last time, while they are tried again."""
    last = jobs.latest("vectors", book)
    make_vectors(jobs, library, book)
    if last and last.error:
        raise ModelError(last.error)


def samples_button(session: Session, primary: bool = False) -> None:
    def add_samples() -> None:
        for story in reversed(STORIES):  # the last one added is the one in hand
            add_book(session, story.name, story.read_bytes())

    st.button(
        t("Load two sample stories"),
        icon=":material/auto_stories:",
        type="primary" if primary else "secondary",
        disabled=any(job.active for job in session.jobs.of("import")),
        on_click=action(add_samples),
    )


def watch(session: Session) -> None:
    """Shows what is running, and runs the page again when any of it ends."""
    running = [job for kind in KINDS for job in session.jobs.of(kind) if job.active]

    @st.fragment(run_every=POLL_SECONDS)
    def poll() -> None:
        if not all(job.active for job in running):
            st.rerun()
        for kind in KINDS:
            show_progress(session, [job for job in running if job.kind == kind])

    if running:
        poll()


def live_progress(session: Session, jobs: Sequence[Job]) -> None:
    """For a page to repeat what the sidebar shows, since a phone hides the sidebar."""
    if active := [job for job in jobs if job.active]:
        st.fragment(lambda: show_progress(session, active), run_every=POLL_SECONDS)()


def show_progress(session: Session, jobs: Sequence[Job]) -> None:
    if not jobs:
        return
    job = jobs[0]
    name = md(session.books[job.subject].title if job.subject in session.books else job.subject)
    text = {
        "import": t("Reading {name}", name=name),
        "vectors": t("Vectors for {name}", name=name),
        "build": t("Building the graph of {name}", name=name),
        "evaluate": t("Evaluating {name}", name=name),
    }[job.kind]
    text += f" · {job.done:,}/{job.total:,}" if job.total else " …"
    text += " · " + t("{count} more waiting", count=len(jobs) - 1) if len(jobs) > 1 else ""
    st.progress(job.done / job.total if job.total else 0.03, text)
