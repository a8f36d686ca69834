"""The Compare page: one question under several strategies, side by side."""

from concurrent.futures import Future, as_completed

import streamlit as st

from core.base import limits
from core.base.errors import YomitokiError
from core.base.types import Answer
from core.retrieval.options import Options
from pages.widgets.common import controls, panels
from pages.widgets.common.language import md, t, told
from pages.widgets.common.markup import heading, quiet, tag
from pages.widgets.common.session import Session, kept, remember, server
from pages.widgets.shell.frame import page, show_error


def pick_options() -> Options:
    with st.expander(t("Adjust retrieval"), icon=":material/tune:"):
        sizes, weights = st.columns(3), st.columns(4)
        top_k = sizes[0].slider(t("Passages (top-k)"), 1, 50, **kept("top k", 10))
        length = sizes[1].number_input(
            t("Passage length"), 20, 2000, None, 50, placeholder=t("To suit the book"), **kept("length", None)
        )
        depth = sizes[2].slider(t("Graph depth"), 1, 3, **kept("depth", 2))
        names = (
            t("Weight of words"),
            t("Weight of character n-grams"),
            t("Weight of meaning"),
            t("Weight of the graph"),
        )
        words, grams, vectors, graph = (
            column.slider(name, 0.0, 3.0, step=0.1, **kept(f"weight {at}", 1.0))
            for at, (column, name) in enumerate(zip(weights, names, strict=True))
        )
    return Options(
        budget=100_000,  # so that top-k is what decides
        top_k=top_k,
        passage_length=length,
        depth=depth,
        word_weight=words,
        gram_weight=grams,
        vector_weight=vectors,
        graph_weight=graph,
    )


def show_answer(session: Session, answer: Answer, rivals: list[Answer]) -> None:
    if answer.spoils(session.positions):
        st.html(panels.hidden())
        return
    if answer.error:
        st.error(md(told(answer.error)))
    own = [p for p in answer.passages if not any(p.overlaps(other) for rival in rivals for other in rival.passages)]
    sections = [
        (t("Only this strategy found"), len(own), panels.passages(session, answer, own)),
        (t("Passages"), len(answer.passages), panels.passages(session, answer, answer.passages)),
        (t("Triples"), len(answer.triples), panels.triples(session, answer)),
    ][not rivals :]
    st.html(
        quiet(", ".join(session.books[book].title for book in answer.books if book in session.books))
        + tag("div", "panel answer", heading(t("Answer")), tag("div", "scroll short", panels.verdict(session, answer)))
        + panels.notes(answer)
        + panels.trace(answer)
        + "".join(heading(name, count) + tag("div", "scroll short", body) for name, count, body in sections)
    )


def show_runs(session: Session, runs: dict[str, Future[Answer]]) -> None:
    """Each column is drawn as it arrives, and again when there is more to compare it with."""
    slots = {}
    for column, (name, run) in zip(st.columns(len(runs), gap="medium"), runs.items(), strict=True):
        column.subheader(name, anchor=False)
        slots[run] = column.empty()
        slots[run].status(t("Reading…"))
    for _ in as_completed([run for run in slots if not run.done()] or list(slots)[:1]):
        done = [run for run in slots if run.done()]
        answers = [run.result() for run in done if not run.exception()]
        for run in done:
            with slots[run].container():
                try:
                    show_answer(session, run.result(), [other for other in answers if other is not run.result()])
                except YomitokiError as error:
                    show_error(error.message)


with page(t("Compare")) as session:
    st.title(t("Compare"), anchor=False)
    left, right = st.columns([1, 2])
    with left:
        book = controls.pick_book_or_any(session)
    with right:
        strategies = controls.pick_strategies(session, "compared", ["keyword", "graph", "combined"])
    options = pick_options()
    setup = (book, strategies, options)
    asked, runs, ran_with = st.session_state.get("comparison", ("", {}, setup))
    with st.form("compare", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        question = st.text_input(t("Question"), asked, max_chars=limits.QUESTION_CHARACTERS, key="compare question")
        submitted = st.form_submit_button(t("Compare"), type="primary")
    if not 2 <= len(strategies) <= 4:
        st.info(t("Choose two to four strategies."))
    elif submitted:
        limits.check_question(question)
        ask, until = session.library.ask, session.positions
        runs = {
            name: server().questions.submit(ask, question, book=book, strategy=name, until=until, options=options)
            for name in strategies
        }
        remember(comparison=(question, runs, setup))
    elif ran_with != setup:
        st.info(t("These results are from before your changes. Press Compare to run it again."))
    if runs:
        show_runs(session, runs)
