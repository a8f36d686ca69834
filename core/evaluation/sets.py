"""One person's sets of questions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from ..base import limits
from ..base.errors import InputError, Message, say
from ..base.types import file_digest
from ..library import Reader, new_id
from ..samples import QUESTIONS
from ..users.records import Records
from .columns import Columns, columns_of
from .evidence import book_named, is_beyond
from .question_files import questions_in, read_questions
from .questions import Question
from .tables import Table, read_table

SAMPLES, ASKED = "samples", "asked"
MOST_QUESTIONS = 2000


@dataclass
class QuestionSet:
    name: Message | str
    questions: list[Question] = field(default_factory=list)
    table: Table | None = None  # the file that it came from, so that its columns can be understood another way
    columns: Columns = field(default_factory=dict)


SET = TypeAdapter(QuestionSet)


class Sets:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._library = reader, reader.library
        self._records = Records(reader.library.store, f"question set:{reader.person}", SET)

    def saved(self) -> dict[str, QuestionSet]:
        return {key: found for key, found in self._records.all().items() if found}

    def all(self) -> dict[str, QuestionSet]:
        """The samples' questions are there for as long as their stories are."""
        saved = self.saved()
        samples = [q for q in read_questions(QUESTIONS.read_bytes()) if book_named(self._library, q.books[0])]
        if samples:
            saved.setdefault(SAMPLES, QuestionSet(say("Sample questions"), samples))
        return saved

    def visible(self, questions: Sequence[Question]) -> list[Question]:
        guards = self._reader.guards()
        return [question for question in questions if not is_beyond(self._library, question, guards)]

    def add(self, name: Message, questions: list[Question]) -> str:
        self._records.put(key := new_id(), QuestionSet(name, questions))
        return key

    def add_file(self, name: str, data: bytes) -> str:
        """One whose questions cannot be told is kept empty, for its columns to be chosen."""
        if self._records.get(key := file_digest(data)[:12]) is None:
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
        self._records.delete(key)

    @contextmanager
    def _changed(self, key: str) -> Iterator[QuestionSet]:
        with self._library.store.lock(f"question set:{self._reader.person}"):
            found = self.all().get(key) or (QuestionSet(say("Saved from Ask")) if key == ASKED else None)
            if found is None:
                raise InputError("That set of questions is no longer there.")
            yield found
            self._records.put(key, found)


def _place_of(question: Question, found: QuestionSet) -> int:
    if question not in found.questions:
        raise InputError("That question has been changed meanwhile.")
    return found.questions.index(question)
