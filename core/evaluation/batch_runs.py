"""Answering many questions. A run that is interrupted, or partly fails, goes on from where it was."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from ..answering import strategies
from ..base.answer import Answer
from ..base.digests import digest
from ..base.errors import InputError, Message, ModelError, StoreError, say
from ..books.removing import UNFINISHED_RUN
from ..library.access import LibraryAccess
from ..models.model_errors import OF_ONE_REQUEST
from ..retrieval.options import Options
from ..users.records import Records
from ..users.stored_answers import STORED_ANSWER
from .question import Question

FAILURES_IN_A_ROW = 3

# Left out of a run's key, so that what was paid for under a release without these options is found.
NO_FILTERS = " relation_types=(), relation_property='',"


@dataclass(frozen=True)
class Outcome:
    question: Question
    strategy: str
    answer: Answer | None = None
    error: Message | None = None

    @property
    def evidence(self) -> str:
        return " / ".join(dict.fromkeys(span.text for span in self.answer.evidence)) if self.answer else ""


@dataclass(frozen=True)
class Task:
    question: Question
    strategy: str
    books: tuple[str, ...]  # those to look in; none lets the app choose
    options: Options


def paid_answers(library: LibraryAccess, tasks: Sequence[Task], positions: dict[str, int] | None) -> Records[Answer]:
    """Those of an unfinished run of just these tasks."""
    settings = library.settings
    state = [(book, entry.revision) for book, entry in library.catalog.entries().items()]
    conditions = repr((tasks, positions, state, settings.server, settings.model, settings.embeddings))
    run = digest(conditions.replace(NO_FILTERS, ""))
    return Records(library.store, UNFINISHED_RUN + run, STORED_ANSWER)


def run_tasks(
    library: LibraryAccess,
    tasks: Sequence[Task],
    stop: threading.Event | None = None,
    positions: dict[str, int] | None = None,
    keep: bool = False,
) -> Generator[Outcome, None, None]:
    """One outcome for each task, unless it is stopped. They come in the order given, though they run side by side.

    With `keep`, the answers stay saved even if all went well, for a caller who has more to do with them.
    """
    settings = library.settings
    for name in {task.strategy for task in tasks}:
        strategies.check(name, settings)
    records = paid_answers(library, tasks, positions)
    saved = records.all()
    stop = stop or threading.Event()
    failing: list[Message] = []  # the latest failures, since the model last answered

    def answer(at: int) -> Outcome:
        task = tasks[at]
        question = tasks[at].question
        if kept := saved.get(str(at)):
            return Outcome(question, task.strategy, kept)
        if len(reasons := list(failing)) >= FAILURES_IN_A_ROW:
            unasked = say("Not asked, because the model keeps failing: {reason}", reason=reasons[-1])
            return Outcome(question, task.strategy, error=unasked)
        try:
            until: int | dict[str, int] | None = positions
            if question.until is not None:
                guards = [(positions or {}).get(library.book(book).id, question.until) for book in task.books]
                until = min([question.until, *guards])
            result = library.ask(
                question.question, book=task.books, strategy=task.strategy, until=until, options=task.options, stop=stop
            )
        except (InputError, ModelError) as error:
            return Outcome(question, task.strategy, error=error.message)
        if result.error and result.error not in OF_ONE_REQUEST:
            failing.append(result.error)
        elif result.usage.requests:
            failing.clear()
        # Only what was paid for is worth keeping, and a read-only library can still be asked.
        if result.usage.requests and not result.error:
            with suppress(StoreError):
                records.put(str(at), result)
        return Outcome(question, task.strategy, result, result.error)

    pool = ThreadPoolExecutor(settings.workers if settings.has_model else 1)
    failures = 0
    try:
        for outcome in pool.map(answer, range(len(tasks))):
            if stop.is_set():
                return
            failures += bool(outcome.answer and outcome.error)
            yield outcome
    except (KeyboardInterrupt, GeneratorExit):
        stop.set()  # or the pool would wait for the requests in flight
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    if not failures and not keep:
        records.clear()
