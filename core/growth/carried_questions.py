"""A stored set of test questions, about the same words in the books that they have gone to."""

import json
from functools import cache
from typing import Any

from ..base.book import Book
from ..books.catalog import books_named
from ..language.quote_locating import places_of
from ..language.spelling_folds import fold
from .relocation import Relocation

Json = dict[str, Any]


def carried_question_set(value: str, relocation: Relocation, library: list[Book]) -> str:
    """A set names a book as a user would, so `library` is every book, to tell which one a name means."""
    carrier = _Carrier(relocation, library)
    try:
        question_set = json.loads(value)
        questions = [carrier.carried(question) for question in question_set["questions"]]
    except (ValueError, LookupError, TypeError):
        return value
    return value if questions == question_set["questions"] else json.dumps(question_set | {"questions": questions})


class _Carrier:
    def __init__(self, relocation: Relocation, library: list[Book]) -> None:
        self._relocation = relocation
        self._library = library
        self._folded = cache(lambda book: fold(relocation.old[book].text))
        self._old_book = cache(self._old_book_named)

    def carried(self, question: Json) -> Json:
        names: list[str] = question["books"]
        old_books = [book for name in names if (book := self._old_book(name))]
        if names and not old_books:
            return question
        facts = [[self._quote(quote, old_books) for quote in fact] for fact in question["evidence"]]
        quoted = [book for fact in facts for _, book in fact if book]
        books = [new for name in names for new in self._new_names(name, quoted)]
        until = question["until"]
        if until is not None and old_books:
            move = self._relocation.at(old_books[0], until)
            until = move.reach(until)
            books = [move.new.book.id] if len(self._relocation.new) > 1 else books
        evidence = [[quote for quote, _ in fact] for fact in facts]
        return question | {"books": list(dict.fromkeys(books)), "until": until, "evidence": evidence}

    def _old_book_named(self, name: str) -> str:
        """Empty if it means none of them, or more than one."""
        found = [book.id for book in books_named(name, self._library) if book.id in self._relocation.old]
        return found[0] if len(found) == 1 else ""

    def _new_names(self, name: str, quoted: list[str]) -> list[str]:
        """Of a book that is split, the volumes that hold the evidence."""
        moves = self._relocation.out_of(self._old_book(name))
        if all(move.new.book.id == move.old.book.id and move.new.book.title == move.old.book.title for move in moves):
            return [name]
        books = [move.new.book.id for move in moves]
        return [book for book in books if book in quoted] or books

    def _quote(self, quote: str, old_books: list[str]) -> tuple[str, str]:
        """Its words now, and the new book that has them."""
        for book in old_books or self._relocation.old:
            for start, end in places_of(quote, self._folded(book))[:1]:
                move = self._relocation.at(book, start)
                words = move.new.text[slice(*move.span(start, end))]
                return quote if move.keeps_words(start, end) or not words else words, move.new.book.id
        return quote, ""
