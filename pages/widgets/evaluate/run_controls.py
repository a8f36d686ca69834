"""Choosing the configurations, and running them."""

from functools import partial
from typing import Any

import streamlit as st

from core.evaluation import (
    PLAIN_AGAINST_GRAPH,
    USUAL_COUNT,
    Configuration,
    QuestionsWritten,
    UserEvaluation,
    configuration,
)
from core.facade.for_asking import MEGABYTES, RERANKER, STRATEGIES, Options
from core.facade.for_books import Job

from ..common import address, controls, job_progress, panels
from ..common.actions import attempt, button, show_error, show_failure
from ..common.inputs import LONGEST_LINE, State
from ..common.session import Session
from ..common.translation import md, t
from .set_menu import Chosen

TOKENS_AN_ANSWER = 5500  # with its grading, as measured with the stand-in model
FIELD_WIDTH = 170
SHORTEST_PASSAGE = 20
LEAST_BUDGET = 256
MOST_BUDGET = 50_000
BUDGET_STEP = 512
WEIGHT_STEP = 0.5


def show(session: Session, evaluation: UserEvaluation, chosen: Chosen | None, busy: Job | None) -> list[str]:
    library = session.library
    names = []
    with st.container():
        if chosen:
            earlier = (run.configurations for run in evaluation.runs.all().values() if run.question_set == chosen.key)
            usual = next(earlier, controls.USUAL_STRATEGIES)
            names = controls.pick_strategies(session, usual, variants=True)
            _variant(session, controls.chosen_strategies(usual))
    if busy:
        job_progress.live_progress(session, [busy])
        button(t("Stop"), f"stop {busy.id}", partial(library.jobs.cancel, busy), disabled=busy.stop.is_set())
        return names

    def run(configurations: list[str]) -> None:
        key = chosen.key if chosen else evaluation.make_by_rule(session.book.id, USUAL_COUNT)
        evaluation.start_run(key, configurations)
        library.reading.prefer("set", key)
        address.go(set=key, strategies=",".join(configurations), run=None, cell=None, rows=None)

    job = evaluation.latest_job()
    count = len(chosen.questions) if chosen else USUAL_COUNT
    with st.container(horizontal=True):
        if chosen:
            off = not names or not count or any(library.lacks(configuration(name).strategy) for name in names)
            button(t("Run"), f"run {job and job.id}", partial(run, names), type="primary", disabled=off)
        style: dict[str, Any] = {"type": "secondary" if chosen else "primary", "disabled": not count}
        button(t("Does the graph help?"), f"graph {job and job.id}", partial(run, PLAIN_AGAINST_GRAPH), **style)
    about = [t("“Does the graph help?” runs plain RAG (hybrid) against the same with the graph (combined).")]
    if not chosen:
        about.append(t("It first makes questions for {title}.", title=session.book.title))
    if library.settings.has_model:
        tokens = count * TOKENS_AN_ANSWER
        about.append(t("The model answers and grades: about {tokens} tokens for each strategy.", tokens=tokens))
    st.caption(md(" ".join(about)))
    if job:
        _outcome(job)
    return names


def _outcome(job: Job) -> None:
    job_progress.note_seen([job])
    if job.error:
        show_error(job.error)
    elif isinstance(made := job.result, QuestionsWritten):
        words = t(
            "Questions written: {count}. Dropped as not borne out by the book: {dropped}.",
            count=made.count,
            dropped=made.dropped,
        )
        st.success(md(f"{words} {panels.spent(made.usage, made.dollars)}"))
        if made.error:
            show_error(made.error)


def _variant(session: Session, chosen: State[list[str]]) -> None:
    usual = Options()
    weights = controls.weight_names()

    def add() -> None:
        values = {
            name: st.session_state[f"variant {name}"]
            for name in ("rerank", "depth", "passage_length", "budget", *weights)
        }
        values["relation_types"] = tuple(st.session_state["variant types"])
        values["relation_property"] = st.session_state["variant property"].strip()
        name = Configuration(st.session_state["variant strategy"], Options(**values)).name
        chosen.change(list(dict.fromkeys([*chosen.value, name])))

    with st.expander(t("Add a strategy with other options"), type="compact"), st.form("variant", border=False):
        with st.container(horizontal=True):
            combined = list(STRATEGIES).index("combined")
            st.selectbox(t("Strategy"), STRATEGIES, combined, key="variant strategy", width=FIELD_WIDTH)
            _field("depth", t("Graph depth"), 1, controls.MOST_DEPTH, value=usual.depth)
            _field(
                "passage_length",
                t("Passage length"),
                SHORTEST_PASSAGE,
                controls.LONGEST_PASSAGE,
                value=None,
                step=controls.PASSAGE_STEP,
                placeholder=t("To suit the book"),
            )
            _field("budget", t("Characters in all"), LEAST_BUDGET, MOST_BUDGET, value=usual.budget, step=BUDGET_STEP)
        with st.container(horizontal=True):
            for name, words in weights.items():
                _field(name, words, 0.0, controls.MOST_WEIGHT, value=1.0, step=WEIGHT_STEP, format="%g")
        with st.container(horizontal=True):
            types = controls.relation_types(session)
            words = t("Relations that traverse follows")
            st.multiselect(words, types, format_func=types.__getitem__, key="variant types", placeholder=t("All"))
            words = t("Property that they must have")
            st.text_input(words, max_chars=LONGEST_LINE, key="variant property", placeholder=t("Such as role=mother"))
        words = t("Rerank the passages (downloads {size} MB on first use)", size=MEGABYTES[RERANKER])
        st.checkbox(words, key="variant rerank")
        st.form_submit_button(t("Add"), on_click=attempt, args=("variant", add))
    show_failure("variant")


def _field(option: str, label: str, least: float, most: float, **style: Any) -> None:
    st.number_input(label, least, most, key=f"variant {option}", width=FIELD_WIDTH, **style)
