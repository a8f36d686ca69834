"""The ways to get a set of questions: by rule, from the model, or from a file."""

import streamlit as st

from core.base.citations import money
from core.evaluation import MOST_COUNT, USUAL_COUNT, UserEvaluation

from ..common import address
from ..common.actions import attempt, button, show_failure
from ..common.book_menus import book_menu
from ..common.inputs import State
from ..common.session import Session, remember
from ..common.translation import md, t

COUNT_STEP = 10
COUNT_WIDTH = 140
UPLOAD_MEGABYTES = 20


def take(session: Session, key: str) -> None:
    session.library.reading.prefer("set", key)
    address.go(set=key, run=None, cell=None, rows=None, listed=None)


def show(session: Session, evaluation: UserEvaluation, busy: bool) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        _making(session, evaluation, busy)
    with right:
        _uploading(session, evaluation)


def _making(session: Session, evaluation: UserEvaluation, busy: bool) -> None:
    with st.container(horizontal=True):
        book = book_menu(session, t("Book"), State("book-menu", session.book.id, lambda new: address.go(book=new)))
        st.number_input(t("How many"), 1, MOST_COUNT, USUAL_COUNT, COUNT_STEP, key="how many", width=COUNT_WIDTH)

    def by_rule() -> None:
        take(session, evaluation.make_by_rule(book, st.session_state["how many"]))

    def by_model() -> None:
        evaluation.make_by_model(book, count)
        address.go(set=None, run=None, cell=None)

    count = st.session_state["how many"]
    button(t("Make questions by rule"), f"by rule {book}", by_rule, disabled=busy)
    st.caption(t("Free: stated ties, speakers and their topics, and sentences with a name or a number left out."))
    if not evaluation.model_can_write:
        st.caption(t("A chat model with a large context also writes paraphrased, multi-hop and unanswerable ones."))
        return
    usage, dollars = evaluation.cost_of_making(book, count)
    words = t("Have {model} write them", model=md(session.library.settings.model))
    button(words, f"by model {book} {count}", by_model, disabled=busy)
    cost = t("About {count} requests and {tokens} tokens", count=usage.requests, tokens=usage.tokens)
    st.caption(md(cost if dollars is None else f"{cost} · {money(dollars)}"))


def _uploading(session: Session, evaluation: UserEvaluation) -> None:
    key = f"questions {st.session_state.get('uploads', 0)}"

    def keep() -> None:
        if file := st.session_state[key]:
            attempt("upload", lambda: take(session, evaluation.sets.add_file(file.name, file.getvalue())))
        remember(uploads=st.session_state.get("uploads", 0) + 1)  # a new key empties the box

    st.file_uploader(
        t("Your questions, as Excel, CSV or JSON Lines"), key=key, on_change=keep, max_upload_size=UPLOAD_MEGABYTES
    )
    show_failure("upload")
    st.caption(t("Only a question column is needed. Add answer, evidence and book columns to have them checked."))
