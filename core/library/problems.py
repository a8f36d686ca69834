"""Stored things that cannot be read, each with the way to be rid of it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ..base.errors import InputError, Message, say
from ..base.types import Book
from ..books.shelf import Shelf
from ..graph import QUICK_BATCH
from ..store.damage import Damage
from ..users.bookmarks import Bookmarks

REMADE = ("index", "terms", "ruby", "cuts", QUICK_BATCH)


@dataclass(frozen=True)
class Problem:
    id: str
    message: Message
    remedy: Message
    apply: Callable[[], object]


def problems_in(shelf: Shelf, bookmarks: Bookmarks) -> list[Problem]:
    books = {book: entry.book for book, entry in shelf.catalog.entries().items()}
    met = [damage for damage in shelf.store.damage.all() if damage.book in books or damage.kind == "details"]
    return [*_in_bookmarks(bookmarks, books), *(_in_book(shelf, damage, books.get(damage.book)) for damage in met)]


def _in_bookmarks(marks: Bookmarks, books: dict[str, Book]) -> Iterator[Problem]:
    for book, until in marks.positions.all().items():
        if until is None and book in books:
            message = say(
                "How far you have read {title} cannot be read, so all of it is hidden. "
                "Set the spoiler guard again, or clear it to see the whole book.",
                title=books[book].title,
            )
            yield Problem(f"guard {book}", message, say("Clear it"), partial(marks.positions.delete, book))
    for name, records in (("place", marks.places), ("preference", marks.preferences)):
        for key in (key for key, value in records.all().items() if value is None):
            message = say("A saved page or choice of yours cannot be read, and was skipped.")
            yield Problem(f"{name} {key}", message, say("Clear it"), partial(records.delete, key))


def _in_book(shelf: Shelf, damage: Damage, book: Book | None) -> Problem:
    store, title = shelf.store, book.title if book else damage.book
    work: Callable[[], object]
    if damage.name in REMADE:
        message, remedy = say("The index of {title} is damaged.", title=title), say("Make it again")
        work = partial(shelf.current, damage.book, force=True)
    elif damage.kind == "vectors":
        message, remedy = say("The vectors of {title} are damaged.", title=title), say("Clear it")
        work = partial(store.remove_vectors, damage.book, damage.name)
    elif damage.kind == "facts":
        message = say("A correction or a part of the graph of {title} is damaged, and was skipped.", title=title)
        remedy, work = say("Clear it"), partial(store.put_facts, damage.book, damage.name, [])
    else:
        message = say("The book {title} is damaged. Remove it, then add it again or restore a backup.", title=title)
        remedy, work = say("Remove the book"), partial(store.remove_book, damage.book)

    def apply() -> None:
        with suppress(InputError):  # someone else has removed the book
            work()
        store.damage.forget(damage.book, damage.name)

    return Problem(f"{damage.book} {damage.name}", message, remedy, apply)
