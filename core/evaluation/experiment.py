"""Every question under every configuration, scored."""

import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from ..base.answer import Answer, Usage
from ..base.errors import Message, say
from ..base.progress import Progress, no_progress
from ..library.access import LibraryAccess
from .batch_runs import Task, paid_answers, run_tasks
from .configurations import configuration
from .expected_evidence import book_named, expected_places
from .grading import grade_all
from .question import Question
from .scoring import ScoredAnswer, score

NAMED = 8  # questions in one warning
FAVOURED = {
    "ties": say("the strategies that use the graph, since they were made from it"),
    "words": say("search by words, since they repeat the book's own"),
}


@dataclass
class Results:
    rows: list[ScoredAnswer] = field(default_factory=list)  # question by question, each under every configuration
    grading: Usage = field(default_factory=Usage)
    grading_dollars: float | None = None

    @property
    def configurations(self) -> list[str]:
        return list(dict.fromkeys(row.configuration for row in self.rows))

    def of(self, configuration: str) -> list[ScoredAnswer]:
        return [row for row in self.rows if row.configuration == configuration]


def evaluate(
    library: LibraryAccess,
    questions: Sequence[Question],
    configurations: Sequence[str],
    *,
    progress: Progress = no_progress,
    grading: Progress = no_progress,
    stop: threading.Event | None = None,
    positions: dict[str, int] | None = None,
    rerank: bool = False,
) -> tuple[Results, list[Answer | None]]:
    """With each row's answer. If it is stopped, only the questions that every configuration answered are kept."""
    chosen = [configuration(name) for name in configurations]
    tasks = [
        Task(question, one.strategy, question.given_books, replace(one.options, rerank=rerank or one.options.rerank))
        for question in questions
        for one in chosen
    ]
    results = Results()
    answers = []
    paid = paid_answers(library, tasks, positions)
    progress(0, len(tasks))
    with closing(run_tasks(library, tasks, stop, positions, keep=True)) as outcomes:
        for at, outcome in enumerate(outcomes):
            results.rows.append(score(library, outcome, configurations[at % len(chosen)]))
            answers.append(outcome.answer)
            progress(at + 1, len(tasks))
    del results.rows[len(answers) - len(answers) % len(chosen) :]
    if library.settings.has_model and len(answers) == len(tasks):
        chat = library.chat(stop)
        grade_all(chat, results.rows, grading)
        results.grading = chat.usage
        results.grading_dollars = chat.dollars
        # Until every answer has its grade, running it again must not ask again.
        if not any(row.error and answer for row, answer in zip(results.rows, answers, strict=True)):
            paid.clear()
    return results, answers[: len(results.rows)]


def cautions(library: LibraryAccess, questions: Sequence[Question]) -> list[Message]:
    """What would make the scores of these questions mislead."""
    found = []
    unanswered = [q for q in questions if not q.answers and not q.is_unanswerable]
    if unanswered and not any(question.answers for question in questions):
        found.append(say("No question has an expected answer, so no answer is scored."))
    elif unanswered:
        found.append(say("These questions have no expected answer to score: {ids}", ids=_ids(unanswered)))
    if strangers := [q for q in questions if not all(book_named(library, name) for name in q.books)]:
        found.append(say("These questions name a book that is not in the library: {ids}", ids=_ids(strangers)))
    if misquoted := [q for q in questions if q not in strangers and not all(expected_places(library, q))]:
        found.append(
            say("A quote that is not in the book, or too short, is left out of the scores: {ids}", ids=_ids(misquoted))
        )
    return found


def leanings(questions: Sequence[Question]) -> list[Message]:
    counts = Counter(question.favours for question in questions if question.favours)
    return [
        say("{count} of {total} questions favour {what}.", count=count, total=len(questions), what=_favoured(s))
        for s, count in counts.items()
    ]


def _favoured(source: str) -> Message:
    return FAVOURED.get(source) or say("{name}, which found their evidence", name=source)


def _ids(questions: Sequence[Question]) -> str:
    return ", ".join(f"#{question.id}" for question in questions[:NAMED]) + (", …" if questions[NAMED:] else "")
