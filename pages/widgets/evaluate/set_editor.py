"""Reading, editing and exporting the questions of a set."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.base.digests import digest
from core.evaluation import Question, QuestionSet, UserEvaluation, questions_csv, questions_jsonl

from ..common import address, controls
from ..common.actions import button
from ..common.inputs import State, line
from ..common.markup import quiet, tag
from ..common.question_form import question_form
from ..common.session import remember
from ..common.translation import t
from .figure_names import kind_name, set_name

QUESTIONS_A_PAGE = 8
NAME_WIDTH = 320
ANSWERS_SHOWN = 3


def show(evaluation: UserEvaluation, key: str, found: QuestionSet, questions: list[Question], editable: bool) -> None:
    words = t("See and edit the questions") if editable else t("See the questions")
    panel = st.expander(words, key="editing", icon=":material/edit:", on_change="rerun")
    if not panel.open:
        return
    with panel:
        name = set_name(found.name)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            line(
                t("Name"),
                State(f"name {key}", name, partial(evaluation.sets.rename, key)),
                width=NAME_WIDTH,
                disabled=not editable,
            )
            controls.download("CSV", name, "csv", partial(questions_csv, questions))
            controls.download("JSON Lines", name, "jsonl", partial(questions_jsonl, questions))
            if editable and (key in evaluation.sets.saved() or evaluation.sets.is_shared(key)):
                with st.popover(t("Remove the set")):
                    button(t("Yes, remove it"), f"remove set {key}", partial(_remove, evaluation, key), type="primary")
        listing = st.container()
        for at, question in controls.one_page(list(enumerate(questions)), QUESTIONS_A_PAGE, "listed"):
            with listing:
                _question(evaluation, key, question, digest(key, str(at), repr(question)), editable)
        if not editable:
            return
        new = f"new {key} {len(found.questions)}"
        button(t("Add a question"), f"add {new}", partial(remember, edited=new), icon=":material/add:")
        if st.session_state.get("edited") == new:
            like = replace(questions[-1], question="", kind="", favours="") if questions else Question(0, "")
            question_form(new, replace(like, answers=(), evidence=()), partial(evaluation.sets.put_question, key))


def _remove(evaluation: UserEvaluation, key: str) -> None:
    evaluation.sets.remove(key)
    address.go(set=None, listed=None)


def _question(evaluation: UserEvaluation, key: str, question: Question, name: str, editable: bool) -> None:
    def save(edited: Question) -> None:
        evaluation.sets.put_question(key, edited, question)
        remember(edited="")

    opened = st.session_state.get("edited") == name
    about = [kind_name(question.kind) if question.kind else "", " / ".join(question.answers[:ANSWERS_SHOWN])]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(tag("p", "", f"{question.id}. {question.question}") + quiet(" · ".join(filter(None, about))))
        words = t("Cancel") if opened else t("Edit")
        if editable:
            button(words, f"edit {name} {opened}", partial(remember, edited="" if opened else name), type="tertiary")
    if opened:
        question_form(name, question, save)
        button(t("Remove this question"), f"drop {name}", partial(evaluation.sets.remove_question, key, question))
