"""One column for each strategy's answer."""

from concurrent.futures import FIRST_COMPLETED, wait

import streamlit as st

from core.base.errors import YomitokiError
from core.base.types import Answer
from core.library import Comparison

from ..common import panels, underway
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


def show_runs(session: Session, runs: dict[str, Comparison]) -> None:
    """Each column is drawn as it grows, and again when there is more to compare it with."""
    stop, slots = st.empty(), {}
    for column, (name, run) in zip(st.columns(len(runs), gap="medium"), runs.items(), strict=True):
        column.subheader(name, anchor=False)
        slots[run] = column.empty()
    if not all(run.done.done() for run in slots):
        with stop:
            underway.stop_button(session, list(slots), "comparison")
    drawn: list[Comparison] = []
    while len(drawn) < len(slots):
        wait([run.done for run in slots if run not in drawn], underway.POLL_SECONDS, FIRST_COMPLETED)
        done = [run for run in slots if run.done.done()]
        answers = [run.done.result() for run in done if not run.done.exception()]
        for run, slot in slots.items():
            if run not in done:
                slot.html(_so_far(session, run))
            elif done != drawn:
                with slot.container():
                    try:
                        show_answer(session, run.done.result(), [a for a in answers if a is not run.done.result()])
                    except YomitokiError as error:
                        show_error(error.message)
        drawn = done
    stop.empty()


def _so_far(session: Session, run: Comparison) -> str:
    draft, words = underway.progress_of(session, run)
    html = tag("div", "panel answer", heading(t("Answer")), tag("div", "scroll short", words))
    if draft:
        found = panels.passages(session, draft, draft.passages)
        html += heading(t("Passages"), len(draft.passages)) + tag("div", "scroll short", found)
    return html
