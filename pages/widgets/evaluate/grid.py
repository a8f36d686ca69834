"""Questions by configuration. A cell opens its answer and passages, with the expected evidence marked."""

from collections.abc import Container

import streamlit as st
from markupsafe import Markup

from core.base.answer import Answer
from core.evaluation import Question, Results, ScoredAnswer, UserEvaluation, configuration, figure, rank_of

from ..common import address, controls, panels
from ..common.inputs import State, menu, toggle
from ..common.markup import bold, heading, quiet, quote, reveal, table, tag
from ..common.session import Session
from ..common.translation import t, translate
from .figure_names import figure_names

ROWS_A_PAGE = 15
LONGEST_HINT = 200
FILTER_WIDTH = 300


def show(
    session: Session, evaluation: UserEvaluation, run: str, results: Results, hidden: Container[Question], measure: str
) -> None:
    rows = results.rows
    width = len(results.configurations)
    firsts = [at for at in range(0, len(rows), width) if rows[at].question not in hidden]
    st.subheader(t("Question by question"), anchor=False)
    with st.container():
        if withheld := len(rows) // width - len(firsts):
            st.caption(t("Hidden by the spoiler guard, here and in the exports: {count}", count=withheld))
        firsts = _filtered(results, firsts, measure)
    listing = st.container()
    opened = address.number("cell", -1).value
    lines = (
        [
            f"{rows[first].question.id}. {rows[first].question.question}",
            *(_cell(run, at, rows[at], measure, at == opened) for at in range(first, first + width)),
            _compare_link(session, rows[first].question, results.configurations),
        ]
        for first in controls.one_page(firsts, ROWS_A_PAGE, "rows")
    )
    legend = t("✓ right, ◐ partly, ✗ missed, — nothing to score. Click a cell for its answer and passages.")
    head = [t("Question"), *results.configurations, ""]
    listing.html(quiet(legend) + table(head, lines, "grid") if firsts else quiet(t("No question fits.")))
    with st.container():
        if 0 <= opened < len(rows) and rows[opened].question not in hidden:
            st.html(_opened(session, rows[opened], evaluation.runs.answer(run, opened), f"{run} {opened}"))


def _filtered(results: Results, firsts: list[int], measure: str) -> list[int]:
    """Of the rows that begin each question, those that the user asks to see."""
    names = results.configurations
    choices = {"": t("All questions")} | {name: t("Not fully right with {name}", name=name) for name in names}
    with st.container(horizontal=True, vertical_alignment="center"):
        state = State(
            "missed", st.query_params.get("missed", ""), lambda new: address.go(missed=new or None, rows=None)
        )
        missed_by = menu(t("Show"), choices, state, label_visibility="collapsed", width=FILTER_WIDTH)
        differing = len(names) > 1 and toggle(t("Only where they differ"), address.flag("differing"))
    if missed_by:
        firsts = [at for at in firsts if _is_a_miss(results.rows[at + names.index(missed_by)], measure)]
    if differing:
        firsts = [at for at in firsts if len({figure(row, measure) for row in results.rows[at : at + len(names)]}) > 1]
    return firsts


def _is_a_miss(row: ScoredAnswer, measure: str) -> bool:
    return bool(row.error) or figure(row, measure) not in (1, None)


def _compare_link(session: Session, question: Question, configurations: list[str]) -> Markup:
    """Compare gives all its strategies the same options, so it takes those of the one whose misses are shown."""
    missed_by = st.query_params.get("missed", "")
    names = sorted(configurations, key=lambda name: name != missed_by)
    strategies = list(dict.fromkeys(configuration(name).strategy for name in names))
    if len(strategies) < controls.FEWEST_COMPARED:
        strategies = list(dict.fromkeys([*strategies, *controls.USUAL_STRATEGIES]))
    parts = controls.compare_address(configuration(names[0]).options)
    books = [book.id for book in session.books.values() if {book.id, book.title} & set(question.given_books)]
    if len(books) == 1:
        parts["book"] = books[0]
    if question.evidence:
        parts["evidence"] = " | ".join(quotes[0] for quotes in question.evidence)
    chosen = ",".join(strategies[: controls.MOST_COMPARED])
    return address.link(t("Compare"), "Compare", q=question.question, strategies=chosen, **parts)


def _cell(run: str, at: int, row: ScoredAnswer, measure: str, opened: bool) -> Markup:
    sign, style = _sign_and_style(row, measure)
    link = address.link(sign, "Evaluate", row.answer[:LONGEST_HINT], **address.here(run=run, cell=at))
    return tag("span", f"cell {style} {'opened' if opened else ''}", link)


def _sign_and_style(row: ScoredAnswer, measure: str) -> tuple[str, str]:
    if row.error:
        return t("failed"), "missed"
    value = figure(row, measure)
    if value is None:
        return "—", ""
    if value == 1:
        return "✓", "right"
    if value > 0:
        return "◐", "partly"
    return "✗", "missed"


def _opened(session: Session, row: ScoredAnswer, answer: Answer | None, token: str) -> Markup:
    question = row.question
    facts = UserEvaluation(session.library).expected_places(question)
    expected = t("None: the book has no answer") if question.is_unanswerable else " / ".join(question.answers)
    lines = {t("Expected answer"): expected, t("Failed"): translate(row.error) if row.error else ""}
    if row.right_book == 0:
        lines[t("Searched")] = ", ".join(session.books[book].title for book in row.seen if book in session.books)
    html = tag("p", "question", reveal(token), f"{row.configuration}: {question.question}")
    html += Markup().join(tag("p", "", bold(name), ": ", value) for name, value in lines.items() if value)
    html += quiet(_figures(row))
    if answer is None:
        return html
    wanted = []
    for quotes, places in zip(question.evidence, facts, strict=True):
        places = [place for place in places if place.end <= session.guards.get(place.book, place.end)]
        rank = rank_of(places, answer.passages)
        note = t("found in passage {rank}", rank=rank) if rank else t("not found")
        shown = next((place for place in places if rank and place.overlaps(answer.passages[rank - 1])), None)
        if place := shown or next(iter(places), None):
            wanted.append(quote(session, place, [(place.start, place.end)], tag("b", "", note)))
        else:
            wanted.append(quiet(t("Not in the book: {quote}", quote=quotes[0])))
    marks = [place for places in facts for place in places]
    passages = (
        quote(session, passage, [(m.start, m.end) for m in marks if m.overlaps(passage)], tag("span", "", f"#{rank}"))
        for rank, passage in enumerate(answer.passages, 1)
    )
    sections = [
        ("answer", heading(t("Answer")), panels.verdict(session, answer)),
        ("passages", heading(t("Passages"), len(answer.passages)), Markup().join(passages)),
    ]
    if wanted:
        sections.append(("passages", heading(t("Expected evidence")), Markup().join(wanted)))
    return html + panels.side_by_side(sections) + panels.trace(answer)


def _figures(row: ScoredAnswer) -> str:
    names = ("right_book", "evidence_recall", "answer_found", "answer_match", "grade")
    values = {name: figure(row, name) for name in names}
    return " · ".join(f"{figure_names()[name]} {value:.2g}" for name, value in values.items() if value is not None)
