"""The form for one test question."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from core.evaluation import UNANSWERABLE, Question
from core.facade.for_asking import QUESTION_CHARACTERS

from .actions import attempt, show_failure
from .translation import t


def question_form(name: str, question: Question, save: Callable[[Question], object]) -> None:
    def lines(field: str) -> list[str]:
        return [line.strip() for line in st.session_state[f"{name} {field}"].splitlines() if line.strip()]

    def edited() -> Question:
        asked = replace(question, question=" ".join(lines("question")))
        if st.session_state[f"{name} none"]:
            return replace(asked, answers=(), evidence=(), kind=UNANSWERABLE)
        # A line that is left as it was keeps the other quotes that would do in its place.
        facts = {" ".join(fact[0].split()): fact for fact in question.evidence}
        evidence = tuple(facts.get(line, (line,)) for line in lines("evidence"))
        kind = "" if question.is_unanswerable else question.kind
        return replace(asked, answers=tuple(lines("answers")), evidence=evidence, kind=kind)

    with st.form(name, border=False):
        st.text_input(t("Question"), question.question, QUESTION_CHARACTERS, key=f"{name} question")
        answers = "\n".join(question.answers)
        st.text_area(t("Right answers, one a line"), answers, "content", key=f"{name} answers")
        quotes = "\n".join(" ".join(fact[0].split()) for fact in question.evidence)
        st.text_area(t("Evidence: a quote a line, each of which is needed"), quotes, "content", key=f"{name} evidence")
        st.checkbox(t("The book has no answer to it"), question.is_unanswerable, key=f"{name} none")
        st.form_submit_button(t("Save"), type="primary", on_click=attempt, args=(name, lambda: save(edited())))
    show_failure(name)
