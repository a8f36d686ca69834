"""“Check the cast”: one question at a time. How far the reader has come is in the address, so a reload keeps it."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from core.facade.for_graphs import ROUND, CastQuestion, Corrections, Example, Side, cast_questions, examples_for
from core.facade.for_reading import View

from ..common import address
from ..common.actions import button
from ..common.following import correct
from ..common.markup import quiet, quote, tag
from ..common.session import Session
from ..common.translation import role, t

OTHER_NAMES_SHOWN = 4
PANEL_WIDTH = 900


def show(session: Session, view: View, focus: str) -> None:
    """Questions about the character in focus come first."""
    passed = address.words("asked").value
    rested = address.number("rested", 0).value  # how many of them were in earlier rounds
    done = len(passed[rested:])
    waiting = [question for question in cast_questions(view) if question.id not in passed]
    waiting.sort(key=lambda question: not question.is_about(focus))
    with st.container(width=PANEL_WIDTH):
        if waiting and done < ROUND:
            st.html(quiet(t("Question {number} of {count}", number=done + 1, count=min(ROUND, done + len(waiting)))))
            _ask(session, view, waiting[0], passed)
        else:
            _rest(len(passed), bool(waiting))
        _offer_undo(session, view, passed)
        st.caption(t("Each answer is a correction, and can be undone under Correct the graph."))
        if not view.is_cut:
            st.caption(t("The questions draw on the whole book. If you have not finished it, set the guard first."))
        if session.user.id and not view.book.private:
            st.caption(t("This book is shared, so a correction changes its graph for everybody."))


def _ask(session: Session, view: View, question: CastQuestion, passed: list[str]) -> None:
    guess = quiet(t("The graph has them as one, but that is a guess.")) if question.is_a_guess else Markup()
    st.html(tag("p", "title", _wording(question)) + guess)
    asked = ",".join([*passed, question.id])

    def answer(yes: bool, corrections: Corrections) -> None:
        address.go(asked=asked, last=question.answer(corrections, yes))

    # Above the sentences, whose length varies, so that the buttons stay under the pointer.
    with st.container(horizontal=True):
        yes = partial(correct, session, view, partial(answer, True))
        no = partial(correct, session, view, partial(answer, False))
        button(t("Yes"), f"yes {question.id}", yes, icon=":material/check:")
        button(t("No"), f"no {question.id}", no, icon=":material/close:")
        button(t("Skip"), f"skip {question.id}", partial(address.go, asked=asked, last=None))
    first, second = examples_for(view, question)
    st.html(tag("div", "sides", _side(session, question.first, first), _side(session, question.second, second)))


def _wording(question: CastQuestion) -> str:
    first = question.first.forms[0]
    second = question.second.forms[0]
    if question.tie:
        return t("Is {first} the {role} of {second}?", first=first, role=role(question.tie.role), second=second)
    return t("Are “{first}” and “{second}” the same person?", first=first, second=second)


def _side(session: Session, side: Side, example: Example) -> Markup:
    name, *others = side.forms
    about = [t("mentions: {count}", count=len(side.mentions))]
    if others:
        about.append(t("also: {names}", names=", ".join(others[:OTHER_NAMES_SHOWN])))
    head = tag("h2", "label", name) + quiet(" · ".join(about))
    return tag("div", "panel", head, quote(session, example.sentence, [example.name]))


def _rest(passed: int, has_more: bool) -> None:
    if has_more:
        st.success(t("Those were the questions that matter most."))
    else:
        st.success(t("There is nothing more to ask.") if passed else t("There is nothing to ask about this cast."))
    with st.container(horizontal=True):
        leave = partial(address.go, view=None, asked=None, rested=None, last=None)
        button(t("See the graph"), "leave review", leave, type="primary")
        if has_more:
            button(t("Ask me more"), f"more questions {passed}", partial(address.go, rested=passed, last=None))


def _offer_undo(session: Session, view: View, passed: list[str]) -> None:
    key = st.query_params.get("last")
    history = session.library.corrections(view.id).history() if key else []
    if made := next((one for one in history if one.key == key and session.user.may_change(one.owner)), None):

        def undo(corrections: Corrections) -> None:
            corrections.undo(made.key)
            address.go(asked=",".join(passed[:-1]) or None, last=None)

        work = partial(correct, session, view, undo)
        button(t("Undo the last answer"), f"unanswer {key}", work, icon=":material/undo:", type="tertiary")
