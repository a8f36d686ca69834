"""What every maker of questions shares."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from ...base.errors import say
from ...books.view import View
from ...language.spelling_folds import fold_query
from ...library.access import LibraryAccess
from ..answer_matching import holds
from ..expected_evidence import book_named
from ..question import Question

USUAL_COUNT = 40
MOST_COUNT = 500
NOTHING_TO_ASK = say("No question could be made from so little of this book.")


def gives_away(question: str, answers: Sequence[str], view: View) -> bool:
    """Mrs. Grey is given away by a question about Mr. Grey, too."""
    names = [fold_query(name) for name in view.language.name_words(answers[0]) if name[0].isupper()]
    shares_every_name = bool(names) and all(name in fold_query(question) for name in names)
    return shares_every_name or any(holds(question, answer) for answer in answers)


def interleaved(sources: Iterable[Iterable[Question]]) -> Iterator[Question]:
    """One from each, and then again, for as long as each lasts."""
    return (question for row in zip_longest(*sources) for question in row if question)


def in_turn(kinds: Iterable[Iterable[Question]], count: int) -> list[Question]:
    """So many different questions, with the kinds taking turns."""
    chosen: dict[str, Question] = {}
    for question in interleaved(kinds):
        chosen.setdefault(question.question, question)
        if len(chosen) == count:
            break
    return list(chosen.values())


def of_the_book(library: LibraryAccess, view: View, questions: Sequence[Question]) -> list[Question]:
    """A title can be read, and an id is for when the title is not enough."""
    book = view.book.title if book_named(library, view.book.title) == view.id else view.id
    until = view.until if view.is_cut else None
    return [replace(q, id=at, books=(book,), give_book=True, until=until) for at, q in enumerate(questions, 1)]
