"""One saved run: what it was run on, whether that still holds, and what came of it."""

import time
from functools import partial

import streamlit as st

from core.evaluation import Results, Run, ScoredAnswer, UserEvaluation, contest_csv, predictions_csv

from ..common import address, panels
from ..common.actions import button
from ..common.controls import download
from ..common.inputs import State, menu
from ..common.session import Session, distinct
from ..common.translation import md, t, translate
from . import figures, grid, verdicts
from .figure_names import set_name
from .set_menu import Chosen


def show(session: Session, evaluation: UserEvaluation, chosen: Chosen | None, configurations: list[str]) -> None:
    runs = evaluation.runs.all()
    if not runs:
        return
    st.subheader(t("Results"), anchor=False)
    latest = next((key for key, run in runs.items() if chosen and run.question_set == chosen.key), None)
    state = State("run", st.query_params.get("run", latest), lambda key: address.go(run=key, cell=None, rows=None))
    names = distinct({key: _name(run) for key, run in runs.items()})
    hint = t("These questions have not been run. Earlier runs are here.")
    key = menu(t("Saved runs"), names, state, optional=True, placeholder=hint, label_visibility="collapsed")
    if key is None:
        return
    run = runs[key]
    results = evaluation.runs.results(key)
    with st.container():
        _conditions(evaluation, run, results, chosen, configurations)
    if results:
        shown = set(evaluation.sets.visible(list(dict.fromkeys(row.question for row in results.rows))))
        hidden = {row.question for row in results.rows if row.question not in shown or row.spoils(session.guards)}
        measure = verdicts.show(results)
        figures.show(results)
        grid.show(session, evaluation, key, results, hidden, measure)
        _exports(run, [row for row in results.rows if row.question not in hidden])
    with st.popover(t("Remove this run")):
        button(t("Yes, remove it"), f"remove run {key}", partial(_remove, evaluation, key), type="primary")


def _name(run: Run) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(run.at))
    return f"{set_name(run.name)} · {', '.join(run.configurations)} · {when}"


def _conditions(
    evaluation: UserEvaluation, run: Run, results: Results | None, chosen: Chosen | None, wanted: list[str]
) -> None:
    then = run.conditions
    parts = [
        t("Questions: {count}", count=run.done),
        t("model: {name}", name=then.model) if then.model else t("no chat model"),
        t("vectors: {name}", name=then.vectors.rpartition("/")[2]) if then.vectors else t("no vectors"),
        t("under the spoiler guard") if then.guards else "",
    ]
    if results and results.grading.requests:
        parts.append(t("grading: {cost}", cost=panels.spent(results.grading, results.grading_dollars)))
    st.caption(md(" · ".join(filter(None, parts))))
    if results is None:
        st.error(t("The results of this run cannot be read."))
    if chosen is None or chosen.key != run.question_set:
        st.warning(t("These results are of other questions: {name}.", name=md(set_name(run.name))))
    else:
        changes = [translate(change) for change in evaluation.runs.changes_since(run, chosen.questions)]
        if set(wanted) != set(run.configurations):
            changes.append(t("the strategies chosen"))
        if changes:
            st.warning(t("Changed since these results: {what}. Run again to see the effect.", what=", ".join(changes)))
    if run.done < run.planned:
        st.warning(t("Stopped after {done} of {count}. Run it again to go on.", done=run.done, count=run.planned))


def _exports(run: Run, rows: list[ScoredAnswer]) -> None:
    with st.container(horizontal=True):
        download(
            t("Predictions and scores as CSV"),
            f"predictions {set_name(run.name)}",
            "csv",
            partial(predictions_csv, rows),
        )
        with st.popover(t("Contest CSV: index, answer, evidence")):
            for name in run.configurations:
                answers = [(row.question.id, row.answer, row.evidence) for row in rows if row.configuration == name]
                download(md(name), f"predictions {name}", "csv", partial(contest_csv, answers))


def _remove(evaluation: UserEvaluation, key: str) -> None:
    evaluation.runs.remove(key)
    address.go(run=None, cell=None, rows=None)
