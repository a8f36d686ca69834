"""All that a store holds of one book, read with every checksum, and written to another."""

from contextlib import suppress
from dataclasses import dataclass

from ..base.book import Book
from .damage import Damage, DamagedError
from .protocols import Batches, Entry, Part, Store

NEEDED: tuple[Part, ...] = ("text", "cuts", "ruby", "index", "terms")
SOURCES: tuple[Part, ...] = ("original", "origin")


@dataclass(frozen=True)
class BookSnapshot:
    """What is sound. What is not is in `damage`."""

    id: str
    book: Book | None
    parts: dict[Part, bytes]
    facts: Batches
    vectors: dict[str, bytes]
    damage: list[Damage]


def listed(store: Store) -> dict[str, Entry | None]:
    """Every book's id. One whose details are damaged has no entry."""
    entries: dict[str, Entry | None] = {entry.book.id: entry for entry in store.entries()}
    return entries | {met.holder: None for met in store.damage.all() if met.kind == "details"}


def read_snapshot(store: Store, book: str, entry: Entry | None) -> BookSnapshot:
    parts = {}
    vectors = {}
    names = store.part_names(book)
    for name in names:
        with suppress(DamagedError):
            parts[name] = store.part(book, name)
    for name in NEEDED if entry and entry.stamp.rules else NEEDED[:1]:  # a stale book has yet to get the rest
        if name not in names:
            store.damage.note(Damage(book, "part", name))
    for embedder in store.embedders(book):
        with suppress(DamagedError):
            if found := store.vectors(book, embedder):
                vectors[embedder] = found
    facts = store.facts(book)
    damage = [met for met in store.damage.all() if met.holder == book and met.kind != "record"]
    return BookSnapshot(book, entry.book if entry else None, parts, facts, vectors, damage)


def add_snapshot(store: Store, book: Book, snapshot: BookSnapshot) -> None:
    """Adds what the store lacks and overwrites nothing, so an interrupted copy can be run again."""
    store.add_book(book, snapshot.parts, snapshot.facts)
    if "original" in snapshot.parts.keys() - store.part_names(book.id):
        sources = {name: snapshot.parts[name] for name in SOURCES if name in snapshot.parts}
        store.replace_parts(next((entry.book for entry in store.entries(book.id)), book), sources, {})
    for key in sorted(snapshot.facts.keys() - store.facts(book.id).keys()):
        store.put_facts(book.id, key, snapshot.facts[key])
    for embedder in sorted(snapshot.vectors.keys() - store.embedders(book.id)):
        store.put_vectors(book.id, embedder, snapshot.vectors[embedder])
