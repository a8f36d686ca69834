"""The Evaluate page: which strategy does best on a file of questions."""

import streamlit as st

from core.answering.strategies import lacks
from core.evaluation.questions import read_questions
from core.evaluation.scoring import evaluate
from core.library.jobs import Job
from core.samples import QUESTIONS, suggested_questions
from pages.widgets.common import controls
from pages.widgets.common import progress as work
from pages.widgets.common.language import md, t
from pages.widgets.common.session import action, remember
from pages.widgets.evaluate import scores
from pages.widgets.shell.frame import page, show_error

with page(t("Evaluate")) as session:
    st.title(t("Evaluate"), anchor=False)
    library, positions = session.library, session.positions
    if positions:
        titles = md(", ".join(session.books[book].title for book in positions))
        st.warning(t("The spoiler guard is on for {titles}. Only what you have read is searched.", titles=titles))
    upload = st.file_uploader(
        t("Your questions, as CSV or JSON Lines"),
        ["csv", "tsv", "txt", "jsonl", "json"],
        help=t("Only a question column is needed. Add answer, evidence and book columns to have them checked."),
    )
    if upload:
        remember(question_file=(upload.name, upload.getvalue()))
    has_samples = any(suggested_questions(book.title) for book in session.books.values())
    samples = (t("the sample questions"), QUESTIONS.read_bytes()) if has_samples else None
    source = st.session_state.get("question_file", samples)
    strategies = controls.pick_strategies(session, "evaluated", ["keyword", "graph", "combined"])
    job = next((job for job in reversed(session.jobs.of("evaluate")) if job.owner == session.person), None)
    if job and job.active:
        work.live_progress(session, [job])
        st.button(t("Stop"), disabled=job.stop.is_set(), on_click=action(job.stop.set))
        st.stop()
    if source is None:
        st.caption(t("Only a question column is needed. Add answer, evidence and book columns to have them checked."))
        st.code("question,answer,evidence,book\nWho is the ferryman?,Tobias,the ferryman,The Ferry Bell", language=None)
    else:
        questions = read_questions(source[1])
        runnable = strategies and not any(lacks(name, library.settings) for name in strategies)
        words = t("Run {name} ({count})", name=md(source[0]), count=len(questions))
        if st.button(words, type="primary", disabled=not runnable):
            # Vectors are waited for here, since a score without them would mislead.
            patient = library.using(lambda library, book: library.embed(book))
            session.jobs.start(
                Job("evaluate", source[0], session.person),
                lambda job: evaluate(patient, questions, strategies, job.progress, job.stop, positions),
            )
            st.rerun()
        if library.settings.has_model:
            st.caption(t("The model answers and grades each question under each strategy. A stopped run resumes."))
    if job and job.error:
        show_error(job.error)
    elif job and job.result:
        if job.done < job.total:
            st.warning(t("Stopped after {done} of {count}. Run it again to go on.", done=job.done, count=job.total))
        scores.show(session, job.result)
