"""What a store does: keep things, and find candidate books. Ranking and walking happen elsewhere."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from ..base.errors import InputError, StoreError
from ..base.types import Book, Fact, Graph

FORMAT_VERSION = 1
Part = Literal["text", "ruby", "index", "terms", "original", "origin"]
PARTS: tuple[Part, ...] = ("text", "ruby", "index", "terms", "original", "origin")
Batches = dict[str, list[Fact]]  # facts apply in the order of their batches' keys


@dataclass(frozen=True)
class Entry:
    book: Book
    revision: str  # changes whenever the book's facts do
    embedder: str  # the model that its vectors are from, if it has any


class Store(Protocol):
    """Every method is one transaction, and may be called from any thread or process."""

    @property
    def location(self) -> str: ...

    @property
    def runs_cypher(self) -> bool: ...

    def revision(self) -> str:
        """Changes whenever `entries` would."""

    def entries(self) -> list[Entry]:
        """In the order they were added."""

    def add_book(self, book: Book, parts: Mapping[Part, bytes], facts: Batches, graph: Callable[[], Graph]) -> None: ...

    def update_book(self, book: Book) -> None: ...

    def remove_book(self, book: str) -> None: ...

    def part(self, book: str, name: Part) -> bytes: ...

    def facts(self, book: str) -> Batches: ...

    def put_facts(self, book: str, key: str, facts: Sequence[Fact]) -> None:
        """Replaces one batch. An empty batch is removed."""

    def mirror_graph(self, book: str, revision: str, graph: Callable[[], Graph]) -> None:
        """Brings a native copy of the graph up to this revision, if the store keeps one."""

    def vectors(self, book: str, embedder: str) -> bytes | None: ...

    def put_vectors(self, book: str, embedder: str, vectors: bytes) -> None: ...

    def books_with(self, terms: Sequence[str], limit: int) -> list[str]: ...

    def books_near(self, embedder: str, vector: Sequence[float], limit: int) -> list[str]: ...

    def cypher(self, statement: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]: ...

    def get(self, kind: str, key: str) -> str | None:
        """A record: a model's reply, a conversation, a reading position."""

    def put(self, kind: str, key: str, value: str) -> None: ...

    def delete(self, kind: str, key: str) -> None: ...

    def records(self, kind: str | None = None) -> Iterator[tuple[str, str, str]]: ...

    def lock(self, name: str) -> AbstractContextManager[object]:
        """Waits for whoever holds the name, in any process. A holder's death releases it."""

    def close(self) -> None: ...


def removed() -> InputError:
    return InputError("That book is no longer in the library.")


def check_version(version: int) -> None:
    if version > FORMAT_VERSION:
        raise StoreError(
            "This library is from a newer Yomitoki (format {found}; this one reads up to {known}). Upgrade to open it.",
            found=version,
            known=FORMAT_VERSION,
        )
