"""The Compare page: one question under several strategies, side by side."""

from typing import Any

import streamlit as st

from core.base.errors import say
from core.facade.for_asking import QUESTION_CHARACTERS, Options, Request
from pages.widgets.common import address, book_menus, controls
from pages.widgets.common.inputs import line, several, slider
from pages.widgets.common.session import Session
from pages.widgets.common.translation import t
from pages.widgets.compare.strategy_columns import show_runs
from pages.widgets.shell.frame import run_page

USUAL_TOP_K = 10
MOST_TOP_K = 50
USUAL_DEPTH = 2
WEIGHT_STEP = 0.1
AMPLE_BUDGET = 100_000  # characters, so many that top-k is what decides


def pick_filters(session: Session) -> dict[str, Any]:
    left, right = st.columns(2)
    with left:
        state = address.words("types")
        offered = {kind: kind for kind in state.value} | controls.relation_types(session)
        types = several(t("Relations that traverse follows"), offered, state, st.multiselect, placeholder=t("All"))
    with right:
        wanted = line(t("Property that they must have"), address.text("property"), placeholder=t("Such as role=mother"))
    return {"relation_types": tuple(types), "relation_property": wanted}


def pick_options(session: Session, strategies: list[str]) -> Options:
    with st.expander(t("Adjust retrieval"), icon=":material/tune:"):
        top_k_column, length_column, depth_column = st.columns([1, 1, 1])
        columns = st.columns(len(controls.WEIGHT_PARTS))
        with top_k_column:
            top_k = slider(t("Passages (top-k)"), 1, MOST_TOP_K, address.number("top", USUAL_TOP_K))
        with length_column:
            words = t("Passage length (0 suits the book)")
            length = slider(words, 0, controls.LONGEST_PASSAGE, address.number("length", 0), step=controls.PASSAGE_STEP)
        with depth_column:
            depth = slider(t("Graph depth"), 1, controls.MOST_DEPTH, address.number("depth", USUAL_DEPTH))
        weights: dict[str, Any] = {}
        for column, part, (name, words) in zip(
            columns, controls.WEIGHT_PARTS, controls.weight_names().items(), strict=True
        ):
            with column:
                weights[name] = slider(words, 0.0, controls.MOST_WEIGHT, address.number(part, 1.0), step=WEIGHT_STEP)
        filters = pick_filters(session) if "traverse" in strategies else {}
        rerank = controls.pick_rerank(session, address.flag("rerank"))
    return Options(
        rerank=rerank,
        budget=AMPLE_BUDGET,
        top_k=top_k,
        passage_length=length or None,
        depth=depth,
        explain=True,
        **weights,
        **filters,
    )


def show(session: Session) -> None:
    st.title(t("Compare"), anchor=False)
    left, right = st.columns([1, 2])
    with left:
        books = book_menus.pick_book_or_any(session)
    with right:
        strategies = controls.pick_strategies(session)
    options = pick_options(session, strategies)
    question = st.query_params.get("q", "")[:QUESTION_CHARACTERS]
    field = f"compared {question}"

    def ask() -> None:
        if st.session_state[field] != question:
            address.go(q=st.session_state[field], evidence=None)

    with st.form("compare", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(t("Question"), question, max_chars=QUESTION_CHARACTERS, key=field)
        pressed = st.form_submit_button(t("Compare"), type="primary", on_click=ask)
    if not controls.FEWEST_COMPARED <= len(strategies) <= controls.MOST_COMPARED:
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
