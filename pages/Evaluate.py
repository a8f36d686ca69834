"""The Evaluate page: which strategy does best on a set of questions."""

import streamlit as st

from core.base.errors import say
from core.evaluation import UserEvaluation
from pages.widgets.common.session import Session
from pages.widgets.common.translation import md, t
from pages.widgets.evaluate import results, run_controls, set_menu
from pages.widgets.shell.frame import run_page


def show(session: Session) -> None:
    st.title(t("Evaluate"), anchor=False)
    evaluation = UserEvaluation(session.library)
    job = evaluation.latest_job()
    busy = job if job and job.active else None  # asked first, so that what it saves is never missed
    with st.container():
        guarded = [book.title for book in session.books.values() if book.id in session.guards]
        if titles := md(", ".join(guarded)):
            st.info(t("The spoiler guard is on for {titles}. Only what you have read is searched.", titles=titles))
    with st.container():
        chosen = set_menu.show(session, evaluation, bool(busy))
    with st.container():
        configurations = run_controls.show(session, evaluation, chosen, busy)
    if not busy:
        results.show(session, evaluation, chosen, configurations)


run_page(say("Evaluate"), show)
