"""The Compare page: one question under several strategies, side by side."""

from typing import Any

import streamlit as st

from core.base.errors import say
from core.facade.for_asking import QUESTION_CHARACTERS, Options, Request
from pages.widgets.common import address, controls
from pages.widgets.common.inputs import slider
from pages.widgets.common.session import Session
from pages.widgets.common.translation import t
from pages.widgets.compare.strategy_columns import show_runs
from pages.widgets.shell.frame import run_page

WEIGHT_PARTS = ("words", "grams", "meaning", "graph")  # of the address


def pick_options(session: Session) -> Options:
    with st.expander(t("Adjust retrieval"), icon=":material/tune:"):
        sizes = st.columns(3)
        columns = st.columns(4)
        with sizes[0]:
            top_k = slider(t("Passages (top-k)"), 1, 50, address.number("top", 10))
        with sizes[1]:
            length = slider(t("Passage length (0 suits the book)"), 0, 2000, address.number("length", 0), step=20)
        with sizes[2]:
            depth = slider(t("Graph depth"), 1, 3, address.number("depth", 2))
        weights: dict[str, Any] = {}
        for column, part, (name, words) in zip(columns, WEIGHT_PARTS, controls.weight_names().items(), strict=True):
            with column:
                weights[name] = slider(words, 0.0, 3.0, address.number(part, 1.0), step=0.1)
        rerank = controls.pick_rerank(session, address.flag("rerank"))
    return Options(
        rerank=rerank,
        budget=100_000,  # so that top-k is what decides
        top_k=top_k,
        passage_length=length or None,
        depth=depth,
        explain=True,
        **weights,
    )


def show(session: Session) -> None:
    st.title(t("Compare"), anchor=False)
    left, right = st.columns([1, 2])
    with left:
        books = controls.pick_book_or_any(session)
    with right:
        strategies = controls.pick_strategies(session)
    options = pick_options(session)
    question = st.query_params.get("q", "")[:QUESTION_CHARACTERS]
    field = f"compared {question}"

    def ask() -> None:
        if st.session_state[field] != question:
            address.go(q=st.session_state[field], evidence=None)

    with st.form("compare", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(t("Question"), question, max_chars=QUESTION_CHARACTERS, key=field)
        pressed = st.form_submit_button(t("Compare"), type="primary", on_click=ask)
    if not 2 <= len(strategies) <= 4:
        st.info(t("Choose two to four strategies."))
    elif question or pressed:
        compare = session.library.chats.compare
        free = not session.library.settings.has_model
        requests = {name: Request(question, name, books, session.book.id) for name in strategies}
        runs = {
            name: run
            for name, request in requests.items()
            if (run := compare(request, options, pressed) or compare(request, options, free))
        }
        if len(runs) < len(requests):
            st.info(t("Press Compare to run it with these settings."))
        if runs:
            show_runs(session, runs)


run_page(say("Compare"), show)
