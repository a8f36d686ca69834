"""Answering many questions. A run that is interrupted, or partly fails, goes on from where it was."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter

from ..answering import strategies
from ..base.errors import InputError, Message, ModelError, StoreError
from ..base.spreadsheet import to_csv
from ..base.types import Answer, digest
from ..library import Library
from ..retrieval.options import Options
from ..users.records import Records
from .questions import Question

FAILURES_IN_A_ROW = 3
ANSWER = TypeAdapter(Answer)


@dataclass(frozen=True)
class Outcome:
    question: Question
    strategy: str
    answer: Answer | None = None
    error: Message | None = None


@dataclass(frozen=True)
class Task:
    question: Question
    strategy: str
    books: tuple[str, ...]  # those to look in; none lets the app choose


def run_tasks(
    library: Library,
    tasks: Sequence[Task],
    options: Options,
    stop: threading.Event | None = None,
    positions: dict[str, int] | None = None,
) -> Iterator[Outcome]:
    """In the order given, though they run side by side."""
    settings, store = library.settings, library.store
    for name in {task.strategy for task in tasks}:
        strategies.check(name, settings)
    state = [(book, entry.revision) for book, entry in library.catalog.entries().items()]
    kind = "run:" + digest(
        repr((tasks, options, positions, state, settings.server, settings.model, settings.embeddings))
    )
    records = Records(store, kind, ANSWER)
    saved = records.all()

    def answer(at: int) -> Outcome:
        task, question = tasks[at], tasks[at].question
        if kept := saved.get(str(at)):
            return Outcome(question, task.strategy, kept)
        try:
            until: int | dict[str, int] | None = positions
            if question.until is not None:
                guards = [(positions or {}).get(library.book(book).id, question.until) for book in task.books]
                until = min([question.until, *guards])
            result = library.ask(
                question.question, book=task.books, strategy=task.strategy, until=until, options=options
            )
        except (InputError, ModelError) as error:
            return Outcome(question, task.strategy, error=error.message)
        # Only what was paid for is worth keeping, and a read-only library can still be asked.
        if result.usage.requests and not result.error:
            with suppress(StoreError):
                records.put(str(at), result)
        return Outcome(question, task.strategy, result, result.error)

    pool = ThreadPoolExecutor(settings.concurrency if settings.has_model else 1)
    failures = in_a_row = 0
    try:
        for outcome in pool.map(answer, range(len(tasks))):
            yield outcome
            model_failed = bool(outcome.answer and outcome.error)
            failures, in_a_row = failures + model_failed, in_a_row + 1 if model_failed else 0
            if outcome.error and in_a_row >= FAILURES_IN_A_ROW:
                raise ModelError("Stopped, because the model keeps failing: {reason}", reason=outcome.error)
            if stop and stop.is_set():
                return
    finally:
        pool.shutdown(cancel_futures=True)
    if not failures:
        for key in records.all():
            records.delete(key)


def predictions_csv(outcomes: Sequence[Outcome]) -> str:
    rows = [
        (o.question.id, o.answer.answer, " / ".join(dict.fromkeys(span.text for span in o.answer.evidence)))
        if o.answer
        else (o.question.id, "", "")
        for o in outcomes
    ]
    return to_csv(("index", "answer", "evidence"), rows)
