"""Offering to have Ollama download a model that suits this computer."""

from functools import partial

import streamlit as st

from ..common import job_progress
from ..common.actions import button, show_error
from ..common.session import Session
from ..common.translation import md, t


def offer(session: Session) -> None:
    model_setup = session.library.model_setup
    suggestion = model_setup.suggestion()
    if suggestion is None or session.library.settings.model == suggestion.model:
        return
    job = session.library.jobs.latest("pull", suggestion.model)
    if job and job.active:
        job_progress.live_progress(session, [job])
        button(t("Cancel"), f"cancel {job.id}", partial(session.library.jobs.cancel, job), disabled=job.stop.is_set())
        return
    if job and job.error and not job.stop.is_set():
        job_progress.note_seen([job])
        show_error(job.error)
    button(
        t("Download and use {model} ({size} GB)", model=md(suggestion.model), size=f"{suggestion.gigabytes:g}"),
        f"pull {suggestion.model}",
        partial(model_setup.pull, suggestion.model),
        icon=":material/download:",
    )
    st.caption(t("It suits this computer's memory. Ollama fetches it, and your books stay here."))
