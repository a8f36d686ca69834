"""Choosing a set of questions, and saying what is in it."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.evaluation import Question, QuestionSet, UserEvaluation

from ..common.inputs import State, menu, toggle
from ..common.session import Session, distinct
from ..common.translation import md, t, translate
from . import column_menus, set_editor, set_sources
from .figure_names import kind_name, set_name


@dataclass(frozen=True)
class Chosen:
    key: str
    whole: QuestionSet
    questions: list[Question]  # those that the guard does not hide


def show(session: Session, evaluation: UserEvaluation, busy: bool) -> Chosen | None:
    sets = evaluation.sets.all()
    chosen = None
    if not sets:
        st.write(t("Run test questions under several strategies, and see which does best on your book."))
    with st.container():
        if sets:
            names = distinct({key: _name(session, evaluation, key, found) for key, found in sets.items()})
            state = State(
                "set",
                st.query_params.get("set") or session.preferences.get("set", ""),
                partial(set_sources.take, session),
            )
            key = menu(t("Set of questions"), names, state)
            chosen = Chosen(key, sets[key], evaluation.sets.visible(sets[key].questions))
            _describe(session, chosen)
            editable = session.user.may_change(evaluation.sets.owner(key))
            if editable:
                _books(evaluation, chosen)
                _sharing(session, evaluation, key)
                column_menus.show(evaluation, key, chosen.whole)
            set_editor.show(evaluation, key, chosen.whole, chosen.questions, editable)
    with st.expander(t("Make or upload questions"), expanded=not sets, icon=":material/add:"):
        set_sources.show(session, evaluation, busy)
    return chosen


def _name(session: Session, evaluation: UserEvaluation, key: str, found: QuestionSet) -> str:
    if (owner := evaluation.sets.owner(key)) == session.user.id:
        return set_name(found.name)
    return f"{set_name(found.name)} · " + t("By {name}", name=session.library.members.name_of(owner))


def _sharing(session: Session, evaluation: UserEvaluation, key: str) -> None:
    if session.user.id:
        state = State(f"share {key}", evaluation.sets.is_shared(key), partial(evaluation.sets.share, key))
        toggle(t("Let everybody see and run this set"), state)


def _books(evaluation: UserEvaluation, chosen: Chosen) -> None:
    with st.container():
        if chosen.whole.table and (naming := [question for question in chosen.whole.questions if question.books]):
            given = all(question.given_books for question in naming)
            state = State(f"give {chosen.key}", given, partial(evaluation.sets.give_books, chosen.key))
            about = t("Otherwise the app must choose the book, and is scored on that too.")
            toggle(t("Search only the book that a question names"), state, help=about)


def _describe(session: Session, chosen: Chosen) -> None:
    kinds = Counter(question.kind for question in chosen.questions)
    parts = [t("Questions: {count}", count=len(chosen.questions))]
    if any(kinds):
        parts += [f"{kind_name(kind)} {count}" for kind, count in kinds.items()]
    if hidden := len(chosen.whole.questions) - len(chosen.questions):
        parts.append(t("hidden by the spoiler guard, and not run: {count}", count=hidden))
    st.caption(md(" · ".join(parts)))
    if hidden:
        st.caption(t("Under the guard, a question shows only if it has evidence, in the part that you have read."))
    for caution in UserEvaluation(session.library).cautions(chosen.whole.questions):
        st.warning(md(translate(caution)), icon=":material/warning:")
