"""Showing how background work is going."""

from collections.abc import Sequence

import streamlit as st

from core.facade.for_books import Job

from .actions import button
from .session import Session
from .translation import md, t, translate

POLL_SECONDS = 0.7
JUST_BEGUN = 0.03  # of the bar, for work whose size is not known yet


def samples_button(session: Session, primary: bool = False) -> None:
    button(
        t("Load two sample stories"),
        "samples",
        session.library.editor.add_samples,
        icon=":material/auto_stories:",
        type="primary" if primary else "secondary",
        disabled=any(job.active for job in session.library.jobs.own("import")),
    )


def warn_of_downloads(session: Session) -> None:
    if session.user.is_admin and (lines := session.library.model_jobs.downloads_ahead()):
        st.caption(" ".join([*map(translate, lines), t("To do without, switch vectors off in Settings.")]))


def note_seen(jobs: Sequence[Job]) -> None:
    """An outcome that has been shown is gone once the reader leaves the page."""
    st.session_state.setdefault("outcomes", set()).update(jobs)


def dismiss_seen(session: Session) -> None:
    session.library.jobs.dismiss(list(st.session_state.pop("outcomes", ())))


def watch(session: Session, running: Sequence[Job]) -> None:
    """Shows what was running when the page was drawn, and draws the page again when any of it ends."""

    @st.fragment(run_every=POLL_SECONDS)
    def poll() -> None:
        active = [job for job in running if job.active]
        if not active or any(not job.active and job.kind != "update" for job in running):
            st.rerun()
        for kind in dict.fromkeys(job.kind for job in active):
            _show_progress(session, [job for job in active if job.kind == kind])

    if running:
        poll()


def live_progress(session: Session, jobs: Sequence[Job]) -> None:
    """For a page to repeat what the sidebar shows, since a phone hides the sidebar."""
    if active := [job for job in jobs if job.active]:
        st.fragment(lambda: _show_progress(session, active), run_every=POLL_SECONDS)()


def _show_progress(session: Session, jobs: Sequence[Job]) -> None:
    job = jobs[0]
    name = md(session.books[job.subject].title if job.subject in session.books else job.subject)
    text = {
        "import": t("Reading {name}", name=name),
        "update": t("Bringing {name} up to date", name=name),
        "rearrange": t("Rearranging {name}", name=name),
        "vectors": md(translate(job.phase)) if job.phase else t("Vectors for {name}", name=name),
        "build": t("Building the graph of {name}", name=name),
        "lines": t("Writing the scenes of {name}", name=name),
        "evaluate": md(translate(job.phase)) if job.phase else t("Answering"),
        "download": t("Downloading {name} (MB)", name=name),
        "pull": md(translate(job.phase)) if job.phase else t("Downloading {name} (MB)", name=name),
        "upkeep": t("Going through the library"),
    }[job.kind]
    if not job.total:
        text += " …"
    elif job.kind in ("import", "rearrange"):
        text += f" · {job.done / job.total:.0%}"
    else:
        text += f" · {job.done:,}/{job.total:,}"
    if len(jobs) > 1:
        text += " · " + t("{count} more waiting", count=len(jobs) - 1)
    share = min(job.done / job.total, 1.0) if job.total else JUST_BEGUN
    st.progress(share, text)
