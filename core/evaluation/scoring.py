"""How one answer did on a question whose answer is known."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean

from ..base.answer import Answer, WordCount
from ..base.errors import Message
from ..library.access import LibraryAccess
from .answer_matching import holds, is_a_decline, is_yes_or_no
from .batch_runs import Outcome
from .expected_evidence import book_named, expected_places, rank_of
from .question import Question

DECLINED = ("not_found", "false_premise")
WHERE_COUNTED = re.compile("[(（]")  # a count goes on to name its place, which may hold other numbers


@dataclass
class ScoredAnswer:
    """A figure is None when the question gives nothing to check it against."""

    question: Question
    configuration: str
    status: str = "failed"
    answer: str = ""
    evidence: str = ""
    seen: dict[str, int] = field(default_factory=dict)
    error: Message | None = None  # of answering or of grading
    right_book: float | None = None
    evidence_recall: float | None = None
    answer_found: float | None = None  # in the passages, whatever was made of them
    answer_match: float | None = None
    grade: float | None = None
    seconds: float | None = None
    tokens: float | None = None
    dollars: float | None = None
    read: list[int | None] = field(default_factory=list)  # for each fact, the characters until it was found

    @property
    def score(self) -> float | None:
        if self.error:
            return None
        found = self.answer_found if self.evidence_recall is None else self.evidence_recall
        figures = [figure for figure in (found, self.answer_match) if figure is not None]
        return self.grade if self.grade is not None or not figures else fmean(figures)

    def spoils(self, guards: Mapping[str, int]) -> bool:
        return any(until > guards.get(book, until) for book, until in self.seen.items())


def score(library: LibraryAccess, outcome: Outcome, configuration: str) -> ScoredAnswer:
    question = outcome.question
    answer = outcome.answer
    row = ScoredAnswer(question, configuration, error=outcome.error)
    passages = answer.passages if answer else []
    ranks = [rank_of(places, passages) for places in expected_places(library, question) if places]
    row.read = [rank and sum(len(passage.text) for passage in passages[:rank]) for rank in ranks]
    if ranks:
        row.evidence_recall = fmean(rank is not None for rank in ranks)
    if findable := [
        expected for expected in question.answers if not is_yes_or_no(expected) and not is_a_decline(expected)
    ]:
        row.answer_found = float(any(holds(passage.text, words) for passage in passages for words in findable))
    if question.answers or question.is_unanswerable:
        row.answer_match = float(answer is not None and _matches(answer, question))
    if answer is None:
        return row
    row.status = "failed" if outcome.error else answer.status
    row.answer = answer.answer
    row.seen = answer.seen
    row.evidence = outcome.evidence
    row.seconds = answer.trace.seconds
    row.tokens = answer.usage.tokens
    row.dollars = answer.dollars
    books = [book_named(library, name) for name in question.books]
    if books and all(books) and not question.given_books:
        row.right_book = float(all(book in answer.books for book in books))
    return row


def _matches(answer: Answer, question: Question) -> bool:
    if question.is_unanswerable:
        return answer.status in DECLINED or is_a_decline(answer.answer)
    if answer.status == "not_found":  # its wording is ours, so only the whole of it can be what was expected
        return any(is_a_decline(expected) or holds(expected, answer.answer) for expected in question.answers)
    said = WHERE_COUNTED.split(answer.answer)[0] if isinstance(answer.form, WordCount) else answer.answer
    return any(holds(said, expected, question.question) for expected in question.answers)
