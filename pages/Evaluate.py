"""The Evaluate page: which strategy does best on a file of questions."""

from functools import partial

import streamlit as st

from core.base.errors import say
from core.evaluation import SAMPLE_QUESTIONS, read_questions, sample_questions, start_evaluation
from pages.widgets.common import address, controls, progress
from pages.widgets.common.actions import button, show_error
from pages.widgets.common.language import md, t
from pages.widgets.common.session import Session, remember
from pages.widgets.evaluate import scores
from pages.widgets.shell.frame import run_page


def pick_file(session: Session) -> tuple[str, bytes] | None:
    def keep() -> None:
        upload = st.session_state["questions"]
        remember(question_file=upload and (upload.name, upload.getvalue()))

    hint = t("Only a question column is needed. Add answer, evidence and book columns to have them checked.")
    kinds = ["csv", "tsv", "txt", "jsonl", "json"]
    st.file_uploader(t("Your questions, as CSV or JSON Lines"), kinds, key="questions", help=hint, on_change=keep)
    source: tuple[str, bytes] | None = st.session_state.get("question_file")
    if source is None and any(sample_questions(book.title) for book in session.books.values()):
        return t("the sample questions"), SAMPLE_QUESTIONS.read_bytes()
    if source is None:
        st.caption(hint)
        st.code("question,answer,evidence,book\nWho is the ferryman?,Tobias,the ferryman,The Ferry Bell", language=None)
    return source


def show(session: Session) -> None:
    reader = session.reader
    st.title(t("Evaluate"), anchor=False)
    if session.guards:
        titles = md(", ".join(session.books[book].title for book in session.guards))
        st.warning(t("The spoiler guard is on for {titles}. Only what you have read is searched.", titles=titles))
    source = pick_file(session)
    questions = read_questions(source[1]) if source else []
    strategies = controls.pick_strategies(session)
    rerank = controls.pick_rerank(session, address.flag("rerank"))
    job = next(reversed(reader.shelving.own("evaluate")), None)
    if job and job.active:
        progress.live_progress(session, [job])
        button(t("Stop"), f"stop {id(job)}", partial(reader.shelving.cancel, job), disabled=job.stop.is_set())
        return
    if source:
        words = t("Run {name} ({count})", name=md(source[0]), count=len(questions))
        start = partial(start_evaluation, reader, source[0], questions, strategies, rerank)
        button(
            words,
            f"run {id(job)}",
            start,
            type="primary",
            disabled=not strategies or any(map(reader.lacks, strategies)),
        )
        if reader.settings.has_model:
            st.caption(t("The model answers and grades each question under each strategy. A stopped run resumes."))
    if job and job.error:
        show_error(job.error)
        progress.note_seen([job])
    elif job and job.result:
        st.subheader(t("Results of {name}", name=md(job.subject)), anchor=False)
        if job.done < job.total:
            st.warning(t("Stopped after {done} of {count}. Run it again to go on.", done=job.done, count=job.total))
        scores.show(session, job.result)


run_page(say("Evaluate"), show)
