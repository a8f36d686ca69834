"""Where one user is in their books, and what they last chose. Every value is checked here before it is stored."""

import time
from contextlib import suppress
from typing import Literal

from ..base.book import Book
from ..base.errors import InputError, Message, StoreError
from ..books.view import View
from ..growth.news import unread_news
from ..users.bookmarks import Bookmarks, Place
from .access import LibraryAccess

BREAK_SECONDS = 12 * 3600
Preference = Literal[
    "book",
    "pinned",
    "conversation",
    "strategy",
    "fuller",
    "language",
    "speakers",
    "rerank",
    "cap",
    "set",
    "private",
    "no series",
]


class ReadingState:
    def __init__(self, access: LibraryAccess) -> None:
        self._access = access
        self.bookmarks = Bookmarks(access.store, access.user.id)

    def books(self) -> dict[str, Book]:
        """Without the headings beyond their guards."""
        guards = self.guards()
        return {book.id: book.withheld(guards[book.id]) if book.id in guards else book for book in self._access.books()}

    def view(self, book: str, until: int | None = None) -> View:
        """The book up to this reader's guard, or to an earlier point."""
        found = self._access.book(book)
        # With its length, so that an update at this very moment shows nothing new.
        limits = [limit for limit in (found.length, self.guards().get(found.id), until) if limit is not None]
        return self._access.view(found.id, min(limits))

    def news(self, book: str) -> Message | None:
        """What updates have added beyond the guard."""
        return unread_news(self._access.catalog.entry(book).book, self.guards().get(book))

    def guards(self) -> dict[str, int]:
        """How far each guarded book may be seen. A position that cannot be read hides the whole book.

        A guard outlasts its book's removal or hiding, since saved answers still quote the book.
        """
        entries = self._access.catalog.entries()
        saved = {book: until or 0 for book, until in self.bookmarks.positions.all().items()}
        return {
            book: until for book, until in saved.items() if book not in entries or until < entries[book].book.length
        }

    def set_guard(self, book: str, until: int | None) -> None:
        """None, or the end of the book, lifts the guard."""
        if until is None or self._offset(book, until) == self._access.book(book).length:
            self.bookmarks.positions.delete(book)
        else:
            self.bookmarks.positions.put(book, until)

    def place(self, book: str) -> Place | None:
        return self.bookmarks.places.get(book)

    def set_place(self, book: str, opened: int, reached: int) -> None:
        place = Place(self._offset(book, opened), self._offset(book, reached), time.time())
        with suppress(StoreError):  # a read-only library can still be read
            if place != self.place(book) or self.returns_after_a_break(book):
                self.bookmarks.places.put(book, place)

    def returns_after_a_break(self, book: str) -> bool:
        place = self.place(book)
        return place is not None and time.time() - place.at > BREAK_SECONDS

    def preferences(self) -> dict[str, str]:
        return {name: value for name, value in self.bookmarks.preferences.all().items() if value is not None}

    def prefer(self, name: Preference, value: str) -> None:
        with suppress(StoreError):
            if value != self.bookmarks.preferences.get(name):
                self.bookmarks.preferences.put(name, value)

    def _offset(self, book: str, value: object) -> int:
        if type(value) is not int or not 0 <= value <= self._access.catalog.entry(book).book.length:
            raise InputError("That is not a place in this book.")
        return value
