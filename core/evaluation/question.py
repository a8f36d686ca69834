"""A test question, and how a set of them is written out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..base.spreadsheet import to_csv
from .answer_matching import is_a_decline

UNANSWERABLE = "unanswerable"


@dataclass(frozen=True)
class Question:
    id: str | int
    question: str
    books: tuple[str, ...] = ()
    give_book: bool = False
    until: int | None = None
    answers: tuple[str, ...] = ()  # any of them is right
    evidence: tuple[tuple[str, ...], ...] = ()  # each fact needed, as quotes of which any one suffices
    kind: str = ""
    favours: str = ""  # the source that it was made from, and that some strategies share

    @property
    def is_unanswerable(self) -> bool:
        return all(map(is_a_decline, self.answers)) if self.answers else self.kind.lower() == UNANSWERABLE

    @property
    def given_books(self) -> tuple[str, ...]:
        """Those that the search is told of. Otherwise it is expected to choose them."""
        return self.books if self.give_book or self.until is not None else ()

    def to_json(self) -> dict[str, Any]:
        optional = {
            "book": self.books[0] if len(self.books) == 1 else self.books,
            "give_book": self.give_book,
            "kind": self.kind,
            "favours": self.favours,
        }
        return (
            {"id": self.id, "question": self.question, "answer": next(iter(self.answers), "")}
            | {"also": self.answers[1:], "evidence": self.evidence}
            | {name: value for name, value in optional.items() if value}
            | ({} if self.until is None else {"until": self.until})
        )


def questions_jsonl(questions: Sequence[Question]) -> str:
    return "".join(json.dumps(question.to_json(), ensure_ascii=False) + "\n" for question in questions)


def questions_csv(questions: Sequence[Question]) -> str:
    """A cell that holds several things holds them as JSON, which is read back."""

    def cell(value: object) -> object:
        while isinstance(value, tuple) and len(value) == 1 and not isinstance(value[0], tuple):
            value = value[0]
        return json.dumps(value, ensure_ascii=False) if value and isinstance(value, tuple) else value or ""

    rows = []
    for q in questions:
        evidence = q.evidence[0] if [len(fact) for fact in q.evidence] == [1] else q.evidence
        values = (q.id, q.question, q.answers[:1], q.answers[1:], evidence, q.books, q.give_book, q.kind, q.favours)
        rows.append((*map(cell, values), "" if q.until is None else q.until))
    header = ("id", "question", "answer", "also", "evidence", "book", "give_book", "kind", "favours", "until")
    return to_csv(header, rows)
