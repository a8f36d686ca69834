"""The list of books. It imports nothing heavy, since every command and page starts here."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import PureWindowsPath

from ..base.book import Book
from ..base.errors import InputError
from ..base.user import User
from ..store.protocols import BookStore, Entry, removed
from .versions import parser_version, rules_version

CHOICES_NAMED = 5
# Between two characters of one of these, a title cannot be cut: a word or a number, a kanji number, and 1.5.
SPACED = "[^\\W_\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
NUMERAL = "[〇零一二三四五六七八九十百千万壱弐参]"
CUT = f"(?!(?<={SPACED}){SPACED}|(?<={NUMERAL}){NUMERAL}|(?<=\\d)[.,]\\d|(?<=\\d[.,])\\d)"


def plain_title(title: str) -> str:
    return "".join(_folded(title).split())


def _folded(title: str) -> str:
    return unicodedata.normalize("NFKC", title).casefold().replace("’", "'")


def _is_part(part: str, title: str) -> bool:
    letters = r"\s*".join(map(re.escape, plain_title(part)))
    return bool(letters and re.search(f"{CUT}{letters}{CUT}", _folded(title)))


def books_named(name: str, books: list[Book]) -> list[Book]:
    """By id, by title, by the name of its file, or by whole words of a title."""
    wanted = plain_title(name)
    found = [book for book in books if book.id == name]
    found = found or [book for book in books if plain_title(book.title) == wanted]
    found = found or [book for book in books if PureWindowsPath(book.source).stem == name]
    found = found or [book for book in books if _is_part(name, book.title)]
    return found or [book for book in books if _is_part(name, book.full_title)]


class BookList:
    """Every book in a store. It is read again only when some process has changed the library."""

    def __init__(self, store: BookStore) -> None:
        self._store = store
        self._known: tuple[str | None, dict[str, Entry]] = (None, {})

    def entries(self) -> dict[str, Entry]:
        revision = self._store.revision()
        known_revision, entries = self._known
        if revision != known_revision:
            changed = None if known_revision is None else self._store.changes.between(known_revision, revision)
            entries = self._read_all() if changed is None else self._read_again(changed, entries)
            self._known = revision, entries
        return entries

    def _read_all(self) -> dict[str, Entry]:
        return {entry.book.id: entry for entry in self._store.entries()}

    def _read_again(self, books: list[str], known: dict[str, Entry]) -> dict[str, Entry]:
        if not books:
            return known
        found = {entry.book.id: entry for book in books for entry in self._store.entries(book)}
        return known | found if len(found) == len(books) else self._read_all()


@dataclass(frozen=True)
class Listing:
    """The library at one moment."""

    every: dict[str, Entry]
    entries: dict[str, Entry]  # those that one user may see
    books: dict[str, Book]  # of those entries


class Catalog:
    """The books that one user may see. Every search and lookup starts here, so no other book is ever found."""

    def __init__(self, book_list: BookList, user: User) -> None:
        self._book_list = book_list
        self.user = user
        self._seen = Listing({}, {}, {})

    def listing(self) -> Listing:
        every = self._book_list.entries()
        seen = self._seen
        if every is not seen.every:
            entries = {book: entry for book, entry in every.items() if self.user.sees(entry.book)}
            seen = Listing(every, entries, {book: entry.book for book, entry in entries.items()})
            self._seen = seen
        return seen

    def entries(self) -> dict[str, Entry]:
        return self.listing().entries

    def hidden(self) -> set[str]:
        listing = self.listing()
        return listing.every.keys() - listing.entries.keys()

    def entry(self, book: str) -> Entry:
        if found := self.entries().get(book):
            return found
        raise removed()

    def is_stale(self, entry: Entry) -> bool:
        return (entry.stamp.parser, entry.stamp.rules) != (parser_version(), rules_version())

    def find(self, name: str) -> Book:
        entries = self.entries()
        if name in entries:
            return entries[name].book
        found = books_named(name, [entry.book for entry in entries.values()])
        if not found:
            raise InputError("No book in the library has the id or title “{name}”.", name=name)
        if len(found) > 1:
            choices = ", ".join(f"{book.id} ({book.full_title}, {book.author})" for book in found[:CHOICES_NAMED])
            raise InputError("“{name}” fits several books. Use an id: {choices}", name=name, choices=choices)
        return found[0]
