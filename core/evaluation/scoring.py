"""How well each strategy did on questions whose answers are known."""

import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Literal

from pydantic import BaseModel

from ..base.errors import InputError, ModelError
from ..base.types import Answer, Progress, no_progress
from ..language.folding import fold_query
from ..language.locating import places_of
from ..library import Job, Library, Reader
from ..models import prompts
from ..models.chat import Chat
from ..models.failures import StoppedError
from ..models.windows import side_by_side
from ..retrieval.options import Options
from .questions import Question
from .runs import Outcome, Task, run_tasks

GRADES = {"perfect": 1.0, "acceptable": 0.5, "missing": 0.0, "wrong": -1.0}
COVERED = 0.8
FIGURES = ("right_book", "evidence_recall", "answer_match", "grade", "seconds", "tokens")


class Grade(BaseModel):
    grade: Literal["perfect", "acceptable", "missing", "wrong"]


@dataclass
class Scored:
    """A figure is None when the question gives nothing to check it against."""

    outcome: Outcome
    right_book: float | None = None
    evidence_recall: float | None = None
    answer_match: float | None = None
    grade: float | None = None
    seconds: float | None = None
    tokens: float | None = None

    def guarded(self, positions: Mapping[str, int]) -> bool:
        """Whether the expected answer may lie beyond the reader's position."""
        answer = self.outcome.answer
        return bool(positions) and (answer is None or self.right_book == 0 or bool(positions.keys() & answer.seen))

    @property
    def missed(self) -> bool:
        figures = (self.right_book, self.evidence_recall, self.answer_match if self.grade is None else self.grade)
        return bool(self.outcome.error) or any(figure is not None and figure < 1 for figure in figures)


def evaluate(
    library: Library,
    questions: Sequence[Question],
    strategies: Sequence[str],
    progress: Progress = no_progress,
    stop: threading.Event | None = None,
    positions: dict[str, int] | None = None,
    rerank: bool = False,
) -> list[Scored]:
    """A question's book is the one expected. It is given to the search only with give_book or until."""
    tasks = [
        Task(q, name, q.books if q.give_book or q.until is not None else ()) for name in strategies for q in questions
    ]
    scored: list[Scored] = []
    progress(0, len(tasks))
    with closing(run_tasks(library, tasks, Options(rerank=rerank), stop, positions)) as outcomes:
        for outcome in outcomes:
            scored.append(_score(library, outcome))
            progress(len(scored), len(tasks))
    if library.settings.has_model:
        gradable = [
            row
            for row in scored
            if row.outcome.question.answers and not row.outcome.error and not row.guarded(positions or {})
        ]
        chat = library.chat(stop)
        with suppress(StoppedError):
            for row, grade in side_by_side(chat, partial(_grade, chat), gradable):
                row.grade = None if isinstance(grade, ModelError) else grade
    return scored


def start_evaluation(
    reader: Reader, name: str, questions: Sequence[Question], strategies: Sequence[str], rerank: bool
) -> Job:
    """In the background, up to the reader's guards. It waits for vectors, since a score without them would mislead."""
    library, guards = reader.library, reader.guards()
    return reader.shelving.start(
        "evaluate", name, lambda job: evaluate(library, questions, strategies, job.progress, job.stop, guards, rerank)
    )


def summary(scored: Sequence[Scored]) -> list[dict[str, str | float | None]]:
    table = []
    for strategy in dict.fromkeys(row.outcome.strategy for row in scored):
        rows = [row for row in scored if row.outcome.strategy == strategy]
        line: dict[str, str | float | None] = {"strategy": strategy, "questions": len(rows)}
        for figure in FIGURES:
            values = [value for row in rows if (value := getattr(row, figure)) is not None]
            line[figure] = round(fmean(values), 3) if values else None
        table.append(line | {"errors": sum(bool(row.outcome.error) for row in rows)})
    return table


def _score(library: Library, outcome: Outcome) -> Scored:
    question, answer = outcome.question, outcome.answer
    row = Scored(
        outcome, answer_match=0.0 if question.answers else None, evidence_recall=0.0 if question.evidence else None
    )
    if answer is None:
        return row
    row.seconds, row.tokens = answer.seconds, answer.usage.tokens
    if question.books and not question.give_book and question.until is None:
        row.right_book = float(
            all(any(_is_book(library, name, book) for book in answer.books) for name in question.books)
        )
    if question.evidence:
        row.evidence_recall = fmean(
            any(_retrieved(library, quote, answer) for quote in fact) for fact in question.evidence
        )
    if question.answers:
        row.answer_match = float(any(_holds(answer.answer, truth) for truth in question.answers))
    return row


def _is_book(library: Library, name: str, book: str) -> bool:
    try:
        return library.book(name).id == book
    except InputError:
        return False


def _retrieved(library: Library, quote: str, answer: Answer) -> bool:
    for book in {passage.book for passage in answer.passages}:
        own = [passage for passage in answer.passages if passage.book == book]
        for start, end in places_of(quote, library.view(book).folded):
            if sum(max(min(end, p.end) - max(start, p.start), 0) for p in own) >= COVERED * (end - start):
                return True
    return False


def _holds(answer: str, truth: str) -> bool:
    """Every item of the truth is in the answer, and 4 is not in 14."""
    given = "".join(fold_query(answer).split())
    items = ["".join(item.split()) for item in fold_query(truth).strip(".。").split("、")]
    return all(
        re.search(rf"(?<!\d){re.escape(item)}(?!\d)" if re.search(r"\d", item) else re.escape(item), given)
        for item in items
    )


def _grade(chat: Chat, row: Scored) -> float:
    question, answer = row.outcome.question, row.outcome.answer
    prompt = prompts.grade(question.question, " / ".join(question.answers), answer.answer if answer else "")
    return GRADES[chat.ask(prompt, Grade, keep=True).grade]
