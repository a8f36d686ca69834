"""What a store does: keep things, and find candidate books. Code asks for the narrowest protocol that serves it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

from ..base.book import Book
from ..base.errors import InputError
from ..base.facts import Fact
from ..base.story_graph import Graph
from .damage import DamageLog
from .own_changes import ChangeLog

Part = Literal[
    "original", "origin", "text", "ruby", "cuts", "index", "terms", "stamp", "hints", "volumes", "previous", "spare"
]
Batches = dict[str, list[Fact]]  # facts apply in the order of their batches' keys
UNFINISHED = "migration"  # the kind of record that marks a format whose data step has yet to end
OF_THE_SERVER = "server:"  # begins the kinds of record that the app's processes share, and that are not the library's


@dataclass(frozen=True)
class Stamp:
    """What a book's derived parts were made from, and by."""

    file: str = ""  # a digest of the original bytes
    parser: str = ""
    reads_as: str = ""  # the id that this parser gives the file, which an earlier one may not have
    rules: str = ""
    edition: str = ""  # new with each update, join or undoing of one
    marks: str = ""  # digests of a few sentences, by which another download of it is known


@dataclass(frozen=True)
class Entry:
    book: Book
    revision: str  # changes whenever the book's facts or parts do
    stamp: Stamp
    embedders: frozenset[str]  # the models that it has vectors from


@dataclass(frozen=True)
class WholeBook:
    book: Book
    parts: dict[Part, bytes]
    facts: Batches


@dataclass(frozen=True)
class Rewrite:
    """Some books become others. One whose id stays keeps its place in the order."""

    revisions: dict[str, str]  # of the books that go or change, as they were read
    books: list[WholeBook]
    records: dict[tuple[str, str], str | None]  # by kind and key. None deletes one.


class Locks(Protocol):
    def lock(self, name: str) -> AbstractContextManager[object]:
        """Waits for whoever holds the name, in any process. A holder's death releases it."""


class RecordStore(Locks, Protocol):
    """Small values by kind and key: a model's reply, a turn of a conversation, a reading position."""

    def get(self, kind: str, key: str) -> str | None:
        """Empty if it is damaged."""

    def put(self, kind: str, key: str, value: str) -> None: ...

    def delete(self, kind: str, key: str) -> None: ...

    def records(self, kind: str | None = None) -> Iterator[tuple[str, str, str]]:
        """In the order of their kinds and keys. Those OF_THE_SERVER are given only when their kind is named."""


class BookStore(Protocol):
    """Each book's details and parts."""

    @property
    def changes(self) -> ChangeLog: ...

    def revision(self) -> str:
        """Changes whenever `entries` would."""

    def entries(self, only: str | None = None) -> list[Entry]:
        """In the order they were added, or only that of one book."""

    def add_book(self, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None: ...

    def update_book(self, book: Book) -> None: ...

    def replace_parts(self, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None:
        """The details, these parts and these batches together. A new text takes the old one's vectors away."""

    def rewrite(self, change: Rewrite) -> None:
        """Nothing of the old books stays. It is refused if one has changed since it was read, or a new id is taken."""

    def remove_book(self, book: str) -> None: ...

    def part_names(self, book: str) -> list[Part]: ...

    def remove_parts(self, book: str, names: Sequence[Part]) -> None: ...

    def part(self, book: str, name: Part) -> bytes: ...


class FactStore(Locks, Protocol):
    def facts(self, book: str) -> Batches: ...

    def put_facts(self, book: str, key: str, facts: Sequence[Fact]) -> None:
        """Replaces one batch. An empty batch is removed."""


class VectorStore(Protocol):
    def embedders(self, book: str) -> list[str]: ...

    def vectors(self, book: str, embedder: str) -> bytes | None: ...

    def put_vectors(self, book: str, embedder: str, vectors: bytes) -> None: ...


class BookFinder(Protocol):
    """Proposes books for a question, the likeliest first. One may not be in the library yet, or any longer."""

    def books_with(self, terms: Sequence[str], limit: int) -> list[str]: ...

    def books_near(self, embedder: str, vector: Sequence[float], limit: int) -> list[str]: ...


class NativeGraph(Protocol):
    """A copy of each graph in the store's own form, if it keeps one."""

    @property
    def runs_cypher(self) -> bool: ...

    def mirror_graph(self, book: str, revision: str, graph: Callable[[], Graph]) -> None:
        """Brings the copy up to this revision."""

    def edges_at(self, book: str, revision: str, entities: Collection[str], types: Collection[str]) -> set[str] | None:
        """The ids of these entities' relations, of these types if any are given. None if it lacks that revision."""

    def cypher(self, statement: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]: ...


class Migratable(Protocol):
    def format(self) -> int:
        """The version of the stored format, or 0 for a new library."""

    def change_schema(self, version: int) -> None:
        """From the version before to this one, which it marks as UNFINISHED. Done twice, it does nothing."""

    def seal(self) -> None:
        """Gives a checksum to all that an earlier format stored without one."""


class Repairable(Protocol):
    @property
    def damage(self) -> DamageLog: ...

    def is_sound(self) -> bool:
        """Whether the structure around the values is whole. Each value is checked when it is read."""

    def rescued(self) -> "Store":
        """A temporary copy with a sound structure, in which what could not be read is damaged."""

    def rebuild(self, keep: Path) -> None:
        """Becomes that copy, and keeps what it was in a file."""


class Store(RecordStore, BookStore, FactStore, VectorStore, BookFinder, NativeGraph, Migratable, Repairable, Protocol):
    """All of them. Every method is one transaction, and may be called from any thread or process."""

    @property
    def location(self) -> str: ...

    def close(self) -> None: ...


def removed() -> InputError:
    return InputError("That book is no longer in the library.")


def changed_meanwhile() -> InputError:
    return InputError("That book was changed elsewhere meanwhile. Try again.")
