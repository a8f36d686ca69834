"""One person's runs, each with all that its results depend on."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from ..base.answer import Answer
from ..base.digests import digest
from ..base.errors import Message, say
from ..library.user_library import UserLibrary
from ..users.conversations import new_id
from ..users.records import Records
from ..users.stored_answers import STORED_ANSWER
from .expected_evidence import books_of
from .experiment import Results
from .question import Question


@dataclass(frozen=True)
class Conditions:
    questions: str  # a digest, as is `books`
    model: str
    server: str
    vectors: str
    books: str
    guards: dict[str, int]


@dataclass(frozen=True)
class Run:
    question_set: str
    name: Message | str  # of the set, which may be gone
    at: float
    configurations: list[str]
    conditions: Conditions
    planned: int  # questions
    done: int


RUN = TypeAdapter(Run)
RESULTS = TypeAdapter(Results)
CHANGES = {
    "questions": say("the questions"),
    "model": say("the model"),
    "server": say("the model's server"),
    "vectors": say("the vectors"),
    "books": say("the books or their graphs"),
    "guards": say("the spoiler guard"),
}


class SavedRuns:
    """A page lists runs, shows one run's results, and opens one answer, so each is a record of its own."""

    def __init__(self, library: UserLibrary) -> None:
        self._library = library
        self._store = library.access.store
        self._runs = Records(self._store, f"evaluation:{library.user.id}", RUN)
        self._results = Records(self._store, f"results:{library.user.id}", RESULTS)

    def all(self) -> dict[str, Run]:
        """Newest first."""
        return {key: run for key, run in reversed(self._runs.all().items()) if run}

    def results(self, run: str) -> Results | None:
        return self._results.get(run)

    def answer(self, run: str, row: int) -> Answer | None:
        return self._answers(run).get(str(row))

    def conditions(self, questions: Sequence[Question]) -> Conditions:
        library = self._library.access
        settings = self._library.settings
        books = sorted({book for question in questions for book in books_of(library, question)})
        embedder = library.embedder()
        guards = self._library.reading.guards()
        return Conditions(
            questions=digest(*(repr(question.to_json()) for question in questions)),
            model=settings.model if settings.has_model else "",
            server=digest(settings.server) if settings.has_model else "",
            vectors=embedder.name if embedder else "",
            books=digest(*(library.catalog.entry(book).revision for book in books)),
            guards={book: guards[book] for book in books if book in guards},
        )

    def changes_since(self, run: Run, questions: Sequence[Question]) -> list[Message]:
        now = self.conditions(questions)
        changed = [name for name in CHANGES if getattr(now, name) != getattr(run.conditions, name)]
        following = ("questions", "books") if "guards" in changed else ()  # the guard decides which are run
        return [CHANGES[name] for name in changed if name not in following]

    def save(self, run: Run, results: Results, answers: Sequence[Answer | None]) -> str:
        key = new_id()
        for row, answer in enumerate(answers):
            if answer:
                self._answers(key).put(str(row), answer)
        self._results.put(key, results)
        self._runs.put(key, run)
        return key

    def remove(self, run: str) -> None:
        self._runs.delete(run)
        self._results.delete(run)
        self._answers(run).clear()

    def _answers(self, run: str) -> Records[Answer]:
        return Records(self._store, f"evaluated:{self._library.user.id}:{run}", STORED_ANSWER)
