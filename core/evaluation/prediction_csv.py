"""Answers as spreadsheets."""

from collections.abc import Iterable, Sequence

from ..base.spreadsheet import to_csv
from .scoring import ScoredAnswer
from .significance import DOLLAR_DIGITS, MEANS

FIGURES = ("score", *MEANS, "dollars")


def contest_csv(rows: Iterable[tuple[str | int, str, str]], header: bool = True) -> str:
    return to_csv(("index", "answer", "evidence") if header else (), rows)


def predictions_csv(rows: Sequence[ScoredAnswer]) -> str:
    header = ("index", "strategy", "kind", "question", "expected", "answer", "evidence", "status", *FIGURES, "error")
    return to_csv(header, map(_cells, rows))


def _cells(row: ScoredAnswer) -> list[object]:
    question = row.question
    figures = ("" if (value := getattr(row, name)) is None else round(value, DOLLAR_DIGITS) for name in FIGURES)
    asked = [question.id, row.configuration, question.kind, question.question, " / ".join(question.answers)]
    return [*asked, row.answer, row.evidence, row.status, *figures, str(row.error or "")]
