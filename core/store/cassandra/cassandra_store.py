"""The store protocol on Cassandra."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from ...base.book import Book
from ...base.errors import NO_NEO4J, InputError, StoreError
from ...base.facts import Fact
from ...base.settings import Settings
from ...base.story_graph import Graph
from .. import codec
from ..damage import Damage, DamageLog, damaged_book
from ..own_changes import ChangeLog
from ..protocols import OF_THE_SERVER, UNFINISHED, Batches, Entry, Part, Rewrite, changed_meanwhile, removed
from .book_indexes import BookIndexes
from .cassandra_connection import Connection
from .cassandra_schema import FIRST_FORMAT, SCHEMA
from .drafts import Draft
from .graph_rows import GraphRows
from .heads import Head, Heads, Section, name_in
from .journal import Change, Journal
from .leases import Leases, LostLeaseError
from .pieces import Pieces
from .record_rows import RecordRow, RecordRows, is_large, record_id
from .sweeper import Sweeper

BOOKS_A_CHANGE = 2**16  # room in the order of books for all that one change adds
Edit = Callable[[Head], Head]


class CassandraStore:
    runs_cypher = False

    def __init__(self, settings: Settings) -> None:
        self._db = Connection(settings)
        self.location = self._db.address
        self.damage = DamageLog()
        self.changes = ChangeLog()
        self._pieces = Pieces(self._db)
        self._heads = Heads(self._db, self.damage)
        self._records = RecordRows(self._db)
        self._indexes = BookIndexes(self._db)
        self._graphs = GraphRows(self._db)
        self._journal = Journal(self._db, self._heads, self._records, self.changes)
        self._leases = Leases(self._db, self._journal.fence)
        self._sweeper = Sweeper(self._db, self._journal, self._heads, self._leases)

    def format(self) -> int:
        return self._journal.format()

    def change_schema(self, version: int) -> None:
        if version >= FIRST_FORMAT:
            for statement in SCHEMA[version]:
                self._db.define(statement)
            self.put(UNFINISHED, str(version), "yes")
            self._journal.raise_format(version)

    def seal(self) -> None:
        """Nothing was ever stored here without a checksum."""

    def is_sound(self) -> bool:
        """The server looks after its own files."""
        return True

    def rescued(self) -> "CassandraStore":
        return self

    def rebuild(self, keep: Path) -> None:
        """There is no structure of ours to rebuild."""

    def revision(self) -> str:
        return self._journal.settle().revision

    def entries(self, only: str | None = None) -> list[Entry]:
        self._journal.settle()
        return self._heads.entries(only)

    def add_book(self, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None:
        if self._head(book.id):
            return
        with self._drafting() as draft:
            fill = self._written(draft, book, parts, facts)

            def plan(number: int) -> Change | None:
                if self._heads.read(book.id):
                    return None
                return Change({book.id: fill(Head(book.id, number * BOOKS_A_CHANGE))})

            self._journal.commit(draft, plan, self._leases.check)

    def update_book(self, book: Book) -> None:
        with self._drafting() as draft:
            self._edit(draft, book.id, lambda head: head.describing(book))

    def replace_parts(self, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None:
        with self._drafting() as draft:
            self._edit(draft, book.id, self._written(draft, book, parts, facts))

    def rewrite(self, change: Rewrite) -> None:
        with self._drafting() as draft:
            fills = {one.book.id: self._written(draft, one.book, one.parts, one.facts) for one in change.books}
            records = [RecordRow.of(kind, key, value).in_pieces(draft) for (kind, key), value in change.records.items()]

            def plan(number: int) -> Change:
                heads: dict[str, Head | None] = {}
                for at, book in enumerate({**fills, **change.revisions}):
                    old = self._heads.read(book)
                    if (old and old.revision) != change.revisions.get(book):
                        raise changed_meanwhile()
                    draft.note(old.contents if old else ())
                    added = old.added if old else number * BOOKS_A_CHANGE + at
                    heads[book] = fills[book](Head(book, added)) if book in fills else None
                return Change(heads, [self._records.replacing(row, draft) for row in records])

            self._journal.commit(draft, plan, self._leases.check)

    def remove_book(self, book: str) -> None:
        with self._drafting() as draft:
            self._edit(draft, book, lambda head: None)

    def part_names(self, book: str) -> list[Part]:
        return cast(list[Part], self._names(book, "part"))

    def remove_parts(self, book: str, names: Sequence[Part]) -> None:
        with self._drafting() as draft:
            self._edit(draft, book, lambda head: head.without("part", names))

    def part(self, book: str, name: Part) -> bytes:
        if (data := self._value(book, "part", name)) is None:
            raise removed()
        return data

    def facts(self, book: str) -> Batches:
        found = self._read(book, "facts")
        return {key: codec.load_facts(data) for key, data in found.items() if data is not None}

    def put_facts(self, book: str, key: str, facts: Sequence[Fact]) -> None:
        with self._drafting() as draft:
            values = draft.write(book, _packed({key: list(facts)})).values()
            self._edit(draft, book, lambda head: head.without("facts", [key]).holding(values).revised())

    def embedders(self, book: str) -> list[str]:
        return self._names(book, "vectors")

    def vectors(self, book: str, embedder: str) -> bytes | None:
        return self._value(book, "vectors", embedder)

    def put_vectors(self, book: str, embedder: str, vectors: bytes) -> None:
        with self._drafting() as draft:
            (value,) = draft.write(book, {name_in("vectors", embedder): vectors}).values()
            self._indexes.add_direction(value, embedder, vectors)
            self._edit(draft, book, lambda head: head.holding([value]))

    def books_with(self, terms: Sequence[str], limit: int) -> list[str]:
        return self._indexes.books_with(terms, limit)

    def books_near(self, embedder: str, vector: Sequence[float], limit: int) -> list[str]:
        return self._indexes.books_near(embedder, vector, limit)

    def mirror_graph(self, book: str, revision: str, graph: Callable[[], Graph]) -> None:
        if self._graphs.revision(book) == revision:
            return
        resolved = graph()
        # If this stalls while the book is removed, the draft has the late rows cleared.
        with self._drafting() as draft, self.lock(f"graph:{book}"):
            head = self._head(book)
            if head and head.revision == revision != self._graphs.revision(book):
                draft.note(head.contents[:1])
                self._graphs.write(resolved, self.part(book, "text").decode(), revision, self._leases.check)

    def edges_at(self, book: str, revision: str, entities: Collection[str], types: Collection[str]) -> set[str] | None:
        if self._graphs.revision(book) != revision:
            return None
        edges = self._graphs.edges_at(book, entities, types)
        return edges if self._graphs.revision(book) == revision else None  # or they were being rewritten

    def cypher(self, statement: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
        raise InputError(NO_NEO4J)

    def get(self, kind: str, key: str) -> str | None:
        return self._records.value_of(self._records.read(record_id(kind, key)), self.damage)

    def put(self, kind: str, key: str, value: str) -> None:
        self._set(kind, key, value)

    def delete(self, kind: str, key: str) -> None:
        self._set(kind, key, None)

    def records(self, kind: str | None = None) -> Iterator[tuple[str, str, str]]:
        for row in self._records.of_kind(kind):
            is_wanted = kind or not row.kind.startswith(OF_THE_SERVER)
            if is_wanted and (value := self._records.value_of(row, self.damage)) is not None:
                yield row.kind, row.key, value

    def lock(self, name: str) -> AbstractContextManager[None]:
        return self._leases.holding(name)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _drafting(self) -> Iterator[Draft]:
        """After any failure but a refusal the change may yet be made, so its draft is left to be collected."""
        draft = Draft.begin(self._db)
        try:
            yield draft
        except (InputError, LostLeaseError):
            self._sweeper.sweep(draft)
            raise
        with suppress(StoreError):  # the change is made
            self._sweeper.sweep(draft)
            self._sweeper.collect()

    def _written(self, draft: Draft, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> Edit:
        """Writes the values, and gives the edit that makes them the book's."""
        values = draft.write(book.id, {name_in("part", name): data for name, data in parts.items()} | _packed(facts))
        if "terms" in parts:
            self._indexes.add_words(values[name_in("part", "terms")], parts["terms"])

        def fill(head: Head) -> Head:
            if "text" in parts:
                head = head.without("vectors", head.section("vectors"))
            head = replace(head.describing(book), stamp=parts.get("stamp", head.stamp))
            return head.without("facts", facts).holding(values.values()).revised()

        return fill

    def _edit(self, draft: Draft, book: str, edit: Callable[[Head], Head | None]) -> None:
        def plan(_: int) -> Change:
            if (old := self._heads.read(book)) is None:
                raise removed()
            new = edit(old)
            draft.note(set(old.contents) - set(new.contents if new else ()))
            return Change({book: new})

        self._journal.commit(draft, plan, self._leases.check)

    def _head(self, book: str) -> Head | None:
        self._journal.settle()
        return self._heads.read(book)

    def _names(self, book: str, section: Section) -> list[str]:
        head = self._head(book)
        return list(head.section(section)) if head else []

    def _value(self, book: str, section: Section, name: str) -> bytes | None:
        found = self._read(book, section, name)
        if name in found and found[name] is None:
            raise damaged_book()
        return found.get(name)

    def _read(self, book: str, section: Section, only: str | None = None) -> dict[str, bytes | None]:
        """None is a damaged value. One that was replaced while it was read is not, and its successor is read."""
        head = self._head(book)
        while head:
            values = {name: value for name, value in head.section(section).items() if only in (None, name)}
            found = dict(zip(values, self._pieces.read(list(values.values())), strict=True))
            broken = [name for name, value in values.items() if not value.matches(found[name])]
            if broken and (latest := self._head(book)) != head:
                head = latest
                continue
            for name in broken:
                self.damage.note(Damage(book, section, name, found[name]))
            return {name: None if name in broken else data for name, data in found.items()}
        return {}

    def _set(self, kind: str, key: str, value: str | None) -> None:
        old = self._records.read(record_id(kind, key))
        if is_large(value) or (old and old.large):
            self.rewrite(Rewrite({}, [], {(kind, key): value}))
        elif old or value is not None:
            self._records.set(RecordRow.of(kind, key, value), old, self._leases.check)
        self.damage.forget(kind, key)


def _packed(facts: Batches) -> dict[str, bytes]:
    return {name_in("facts", key): codec.dump_facts(batch) for key, batch in facts.items() if batch}
