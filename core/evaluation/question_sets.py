"""One person's sets of questions, and those that others have shared."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from ..base import limits
from ..base.digests import ID_LENGTH, digest, file_digest
from ..base.errors import InputError, Message, say
from ..library.user_library import UserLibrary
from ..samples import QUESTIONS
from ..users.conversations import new_id
from ..users.records import Records
from .column_names import Columns, columns_of
from .expected_evidence import book_named, is_beyond
from .question import Question
from .question_files import questions_in, read_questions
from .table_files import Table, read_table

SAMPLES = "samples"
ASKED = "asked"
MOST_QUESTIONS = 2000


@dataclass
class QuestionSet:
    name: Message | str
    questions: list[Question] = field(default_factory=list)
    table: Table | None = None  # the file that it came from, so that its columns can be understood another way
    columns: Columns = field(default_factory=dict)


@dataclass(frozen=True)
class Home:
    """Where a shared set is kept."""

    owner: str
    key: str


SET = TypeAdapter(QuestionSet)
HOME = TypeAdapter(Home)


class QuestionSets:
    def __init__(self, library: UserLibrary) -> None:
        self._library = library
        self._access = library.access
        self._records = self._of(library.user.id)
        self._shared = Records(library.access.store, "shared set", HOME)

    def saved(self) -> dict[str, QuestionSet]:
        return {key: found for key, found in self._records.all().items() if found}

    def all(self) -> dict[str, QuestionSet]:
        """The samples' questions are there for as long as their stories are."""
        saved = self.saved()
        samples = [q for q in read_questions(QUESTIONS.read_bytes()) if book_named(self._access, q.books[0])]
        if samples:
            saved.setdefault(SAMPLES, QuestionSet(say("Sample questions"), samples))
        for key, home in self._shared.all().items():
            found = self._of(home.owner).get(home.key) if home and home.owner != self._library.user.id else None
            if found and all(book_named(self._access, name) for name in _books_in(found)):
                saved[key] = found
        return saved

    def owner(self, key: str) -> str:
        return self._home(key).owner

    def is_shared(self, key: str) -> bool:
        return self._shared.get(_shared_key(self._home(key))) is not None

    def share(self, key: str, shared: bool) -> None:
        """Others see it for as long as they can see its books."""
        with self._changed(key) as found:
            home = self._home(key)
            books = (book_named(self._access, name) for name in _books_in(found))
            if not shared:
                self._shared.delete(_shared_key(home))
            elif all(book and not self._access.book(book).private for book in books):
                self._shared.put(_shared_key(home), home)
            else:
                raise InputError("Its questions name a book that is private, or not in the library.")

    def visible(self, questions: Sequence[Question]) -> list[Question]:
        guards = self._library.reading.guards()
        return [question for question in questions if not is_beyond(self._access, question, guards)]

    def add(self, name: Message, questions: list[Question]) -> str:
        self._records.put(key := new_id(), QuestionSet(name, questions))
        return key

    def add_file(self, name: str, data: bytes) -> str:
        """One whose questions cannot be told is kept empty, for its columns to be chosen."""
        if self._records.get(key := file_digest(data)[:ID_LENGTH]) is None:
            table = read_table(data)
            if len(table.rows) > MOST_QUESTIONS:
                raise InputError("A set holds at most {count} questions.", count=MOST_QUESTIONS)
            columns = columns_of(table.headers)
            questions = questions_in(table, columns) if "question" in columns or not table.rows else []
            self._records.put(key, QuestionSet(name, questions, table, columns))
        return key

    def choose_column(self, key: str, field: str, header: str | None) -> None:
        """The questions are read from the file again."""
        with self._changed(key) as found:
            found.columns = found.columns | {field: (header,) if header else ()}
            if found.table:
                found.questions = questions_in(found.table, found.columns) if found.columns.get("question") else []

    def give_books(self, key: str, given: bool) -> None:
        """Whether each question is searched in the book that it names, or the app must choose one."""
        with self._changed(key) as found:
            found.questions = [replace(question, give_book=given) for question in found.questions]

    def rename(self, key: str, name: str) -> None:
        with self._changed(key) as found:
            found.name = name.strip() or found.name

    def put_question(self, key: str, question: Question, instead_of: Question | None = None) -> None:
        limits.check_question(question.question)
        with self._changed(key) as found:
            if instead_of:
                found.questions[_place_of(instead_of, found)] = question
            elif not any(replace(other, id=question.id) == question for other in found.questions):
                numbers = [int(other.id) for other in found.questions if str(other.id).isdecimal()]
                found.questions.append(replace(question, id=max(numbers, default=0) + 1))

    def remove_question(self, key: str, question: Question) -> None:
        with self._changed(key) as found:
            del found.questions[_place_of(question, found)]

    def remove(self, key: str) -> None:
        home = self._home(key)
        self._access.user.check_owns(home.owner)
        self._shared.delete(_shared_key(home))
        self._of(home.owner).delete(home.key)

    def _of(self, user_id: str) -> Records[QuestionSet]:
        return Records(self._access.store, f"question set:{user_id}", SET)

    def _home(self, key: str) -> Home:
        return self._shared.get(key) or Home(self._library.user.id, key)

    @contextmanager
    def _changed(self, key: str) -> Iterator[QuestionSet]:
        home = self._home(key)
        self._access.user.check_owns(home.owner)
        with self._access.store.lock(f"question set:{home.owner}"):
            found = self.all().get(key) or (QuestionSet(say("Saved from Ask")) if key == ASKED else None)
            if found is None:
                raise InputError("That set of questions is no longer there.")
            yield found
            self._of(home.owner).put(home.key, found)


def _shared_key(home: Home) -> str:
    return digest(home.owner, home.key)


def _books_in(found: QuestionSet) -> set[str]:
    return {name for question in found.questions for name in question.books}


def _place_of(question: Question, found: QuestionSet) -> int:
    if question not in found.questions:
        raise InputError("That question has been changed meanwhile.")
    return found.questions.index(question)
