"""One column for each strategy's answer."""

from concurrent.futures import FIRST_COMPLETED, wait

import streamlit as st
from markupsafe import Markup

from core.base.answer import Answer
from core.base.book import Passage
from core.base.errors import YomitokiError
from core.facade.for_asking import Comparison

from ..common import answer_progress, panels
from ..common.actions import show_error
from ..common.markup import cite, heading, paragraph_in, quiet, tag
from ..common.session import Session
from ..common.translation import t
from . import evidence_ranks


def show_answer(session: Session, answer: Answer, rivals: list[Answer], wanted: evidence_ranks.Expected) -> None:
    if answer.spoils(session.guards):
        st.html(panels.hidden())
        return
    if answer.error:
        show_error(answer.error)
    of_rivals = [passage for rival in rivals for passage in rival.passages]
    own = [passage for passage in answer.passages if rivals and not any(map(passage.overlaps, of_rivals))]
    passages = Markup().join(_passage(session, p, rank, p in own, wanted) for rank, p in enumerate(answer.passages, 1))
    st.html(
        quiet(", ".join(session.books[book].title for book in answer.books if book in session.books))
        + tag("div", "panel answer", heading(t("Answer")), tag("div", "scroll short", panels.verdict(session, answer)))
        + panels.trace(answer)
        + heading(t("Passages"), len(answer.passages))
        + (quiet(t("Only this strategy found: {count}", count=len(own))) if rivals else "")
        + tag("div", "scroll markable", passages or quiet(t("No passages.")))
        + heading(t("Triples"), len(answer.triples))
        + tag("div", "scroll short", panels.triples(session, answer))
    )


def _passage(session: Session, passage: Passage, rank: int, alone: bool, wanted: evidence_ranks.Expected) -> Markup:
    known = session.known(passage.book)
    words = paragraph_in(known.language if known else "", evidence_ranks.markable(session, passage, wanted))
    note = tag("span", "", f"{t('only here')} · #{rank}" if alone else f"#{rank}")
    source = tag("footer", "", cite(session, passage.book, passage.start, passage.end), note)
    return tag("div", "quote alone" if alone else "quote", words, source)


def show_runs(session: Session, runs: dict[str, Comparison]) -> None:
    """Each column is drawn as it grows, and again when there is more to compare it with."""
    quotes = evidence_ranks.pick()
    findings = st.empty()
    stop = st.empty()
    slots = {}
    for column, (name, run) in zip(st.columns(len(runs), gap="medium"), runs.items(), strict=True):
        column.subheader(name, anchor=False)
        slots[run] = column.empty()
    if not all(run.done.done() for run in slots):
        with stop:
            answer_progress.stop_button(session, list(slots), "comparison")
    drawn: list[Comparison] = []
    while len(drawn) < len(slots):
        wait([run.done for run in slots if run not in drawn], answer_progress.POLL_SECONDS, FIRST_COMPLETED)
        done = [run for run in slots if run.done.done()]
        ended = {name: run.done.result() for name, run in runs.items() if run in done and not run.done.exception()}
        answers = {name: answer for name, answer in ended.items() if not answer.spoils(session.guards)}
        wanted = evidence_ranks.located(session, quotes, list(answers.values()))
        if done != drawn and quotes and answers:
            findings.html(evidence_ranks.findings(session, wanted, answers))
        for run, slot in slots.items():
            if run not in done:
                slot.html(_so_far(session, run))
            elif done != drawn:
                with slot.container():
                    try:
                        rivals = [answer for answer in answers.values() if answer is not run.done.result()]
                        show_answer(session, run.done.result(), rivals, wanted)
                    except YomitokiError as error:
                        show_error(error.message)
        drawn = done
    stop.empty()


def _so_far(session: Session, run: Comparison) -> Markup:
    draft, words = answer_progress.progress_of(session, run)
    html = tag("div", "panel answer", heading(t("Answer")), tag("div", "scroll short", words))
    if draft:
        found = panels.passages(session, draft, draft.passages)
        html += heading(t("Passages"), len(draft.passages)) + tag("div", "scroll short", found)
    return html
