"""One column for each strategy's answer."""

from concurrent.futures import Future, as_completed

import streamlit as st

from core.base.errors import YomitokiError
from core.base.types import Answer

from ..common import panels
from ..common.actions import show_error
from ..common.language import t
from ..common.markup import heading, quiet, tag
from ..common.session import Session


def show_answer(session: Session, answer: Answer, rivals: list[Answer]) -> None:
    if answer.spoils(session.guards):
        st.html(panels.hidden())
        return
    if answer.error:
        show_error(answer.error)
    own = [p for p in answer.passages if not any(p.overlaps(other) for rival in rivals for other in rival.passages)]
    sections = [
        (t("Only this strategy found"), len(own), panels.passages(session, answer, own)),
        (t("Passages"), len(answer.passages), panels.passages(session, answer, answer.passages)),
        (t("Triples"), len(answer.triples), panels.triples(session, answer)),
    ][0 if rivals else 1 :]
    st.html(
        quiet(", ".join(session.books[book].title for book in answer.books if book in session.books))
        + tag("div", "panel answer", heading(t("Answer")), tag("div", "scroll short", panels.verdict(session, answer)))
        + panels.trace(answer)
        + "".join(heading(name, count) + tag("div", "scroll short", body) for name, count, body in sections)
    )


def show_runs(session: Session, runs: dict[str, Future[Answer]]) -> None:
    """Each column is drawn as it arrives, and again when there is more to compare it with."""
    slots = {}
    for column, (name, run) in zip(st.columns(len(runs), gap="medium"), runs.items(), strict=True):
        column.subheader(name, anchor=False)
        slots[run] = column.empty()
        slots[run].status(t("Reading…"))
    for _ in as_completed([run for run in slots if not run.done()] or list(slots)[:1]):
        done = [run for run in slots if run.done()]
        answers = [run.result() for run in done if not run.exception()]
        for run in done:
            with slots[run].container():
                try:
                    show_answer(session, run.result(), [other for other in answers if other is not run.result()])
                except YomitokiError as error:
                    show_error(error.message)
