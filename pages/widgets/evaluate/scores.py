"""The results of an evaluation: a table, a chart, and each miss."""

from functools import partial

import pandas as pd
import streamlit as st

from core.evaluation import Scored, predictions_csv, summary

from ..common import address, panels
from ..common.controls import download
from ..common.inputs import kept, menu, pills
from ..common.language import t, translate
from ..common.markup import quiet, tag, text
from ..common.session import Session

SHARES = ("right_book", "evidence_recall", "answer_match", "grade")


def _names() -> dict[str, str]:
    return {
        "strategy": t("Strategy"),
        "questions": t("Questions"),
        "right_book": t("Right book"),
        "evidence_recall": t("Evidence recall"),
        "answer_match": t("Answer match"),
        "grade": t("Grade"),
        "seconds": t("Seconds"),
        "tokens": t("Tokens"),
        "errors": t("Errors"),
    }


def show(session: Session, scored: list[Scored]) -> None:
    names, table = _names(), pd.DataFrame(summary(scored)).dropna(axis="columns", how="all")
    left, right = st.columns([3, 2], gap="medium")
    percent = {names[name]: st.column_config.NumberColumn(format="percent") for name in SHARES[:3]}
    left.dataframe(table.rename(columns=names), hide_index=True, column_config=percent)
    grading = t("A grade is 1, 0.5, 0 for missing, or -1 for wrong.") if "grade" in table else ""
    left.caption(f"{t('Figures are means for one question.')} {grading}")
    for name in (name for name in SHARES[1:] if name in table and len(table) > 1):
        best = list(table["strategy"][table[name] == table[name].max()])
        left.write(
            f"**{names[name]}**: "
            + (t("a tie") if len(best) == len(table) else t("best is {name}", name=", ".join(best)))
        )
    if shares := [name for name in SHARES if name in table]:
        figures = table.set_index("strategy")[shares].rename(columns=names).transpose()
        right.bar_chart(figures, stack=False, horizontal=True, sort=False, height=260)
    st.subheader(t("Misses"), anchor=False)
    strategies = list(table["strategy"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        strategy = pills(t("Strategy"), {name: name for name in strategies}, address.text("missed"))
        rows = [row for row in scored if row.outcome.strategy == strategy]
        outcomes = [row.outcome for row in rows if not _spoils(session, row)]
        download(t("Predictions as CSV"), f"predictions {strategy}", "csv", partial(predictions_csv, outcomes))
    misses = {f"{at}. {row.outcome.question.question}": row for at, row in enumerate(rows, 1) if row.missed}
    if misses:
        _miss(
            session,
            misses[menu(t("Missed: {count}", count=len(misses)), {name: name for name in misses}, kept("miss", ""))],
        )
    else:
        st.success(t("This strategy missed nothing that could be checked."))


def _spoils(session: Session, row: Scored) -> bool:
    return bool(row.outcome.answer and row.outcome.answer.spoils(session.guards))


def _miss(session: Session, row: Scored) -> None:
    question, answer = row.outcome.question, row.outcome.answer
    if _spoils(session, row):
        st.html(panels.hidden())
        return
    hidden = t("Hidden by the spoiler guard") if row.guarded(session.guards) else ""
    expected = {
        t("Expected answer"): hidden or " / ".join(question.answers),
        t("Expected evidence"): hidden or " + ".join(fact[0] for fact in question.evidence),
        t("Book"): ", ".join(question.books),
        t("Errors"): translate(row.outcome.error) if row.outcome.error else "",
    }
    lines = [tag("p", "", f"<b>{text(name)}</b>: {text(value)}") for name, value in expected.items() if value]
    figures = [f"{_names()[name]} {value:g}" for name in SHARES if (value := getattr(row, name)) is not None]
    found = panels.three_panels(session, answer) + panels.trace(answer) if answer else ""
    st.html("".join(lines) + quiet(" · ".join(figures)) + found)
