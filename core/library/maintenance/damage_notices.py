"""Stored things that cannot be read, each with the way to be rid of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...base.book import Book
from ...base.errors import Message, say
from ...books.loader import BookLoader
from ...books.salvaging import can_be_remade
from ...store.damage import Damage
from ...users.bookmarks import Bookmarks
from .check_and_repair import repair_book, what_of_a_book


@dataclass(frozen=True)
class Problem:
    id: str
    message: Message
    remedy: Message
    apply: Callable[[], object]


def problems_in(loader: BookLoader, bookmarks: Bookmarks, home: Path) -> list[Problem]:
    books = {book: entry.book for book, entry in loader.catalog.entries().items()}
    user = loader.catalog.user

    def is_theirs_to_mend(damage: Damage) -> bool:
        if book := books.get(damage.holder):
            return can_be_remade(damage) or user.may_change(book.owner)
        return damage.kind == "details" and user.is_admin

    met = {damage.holder: damage for damage in loader.store.damage.all() if is_theirs_to_mend(damage)}
    return [*_in_bookmarks(bookmarks, books), *(_in_book(loader, met[book], books.get(book), home) for book in met)]


def _in_bookmarks(marks: Bookmarks, books: dict[str, Book]) -> Iterator[Problem]:
    for book, until in marks.positions.all().items():
        if until is None and book in books:
            message = say(
                "The spoiler guard of {title} is damaged, so all of it is hidden. "
                "Set the spoiler guard again, or clear it to see the whole book.",
                title=books[book].title,
            )
            yield Problem(f"guard {book}", message, say("Clear it"), partial(marks.positions.delete, book))
    for name, records in (("place", marks.places), ("preference", marks.preferences)):
        for key in (key for key, value in records.all().items() if value is None):
            message = say("A saved page or choice of yours cannot be read, and was skipped.")
            yield Problem(f"{name} {key}", message, say("Clear it"), partial(records.delete, key))


def _in_book(loader: BookLoader, damage: Damage, book: Book | None, home: Path) -> Problem:
    title = book.title if book else damage.holder
    message = say("Part of {title} is damaged: {what}.", title=title, what=what_of_a_book(damage))
    remedy = say("Make it again") if can_be_remade(damage) else say("Set it aside")
    return Problem(f"{damage.holder} {damage.name}", message, remedy, partial(repair_book, loader, damage.holder, home))
