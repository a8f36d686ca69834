"""Books opened for use. A View is a book cut at the reader's position, and is all that a strategy sees."""

import threading
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache

from ..base.errors import InputError
from ..base.types import Graph, Progress, Range, Ruby, Span, no_progress
from ..graph.resolve import resolve
from ..language.folding import fold
from ..language.index import Index, Ints
from ..models.embedders import Embedder, Vectors, unit_vectors
from ..store import codec
from ..store.protocol import Entry
from .catalog import Catalog

T = TypeVar("T")
CACHE_BYTES = 300 * 1024**2
EMBED_AT_ONCE = 256


class Shelf:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.store = catalog, catalog.store
        self._cache: LRUCache[Hashable, tuple[Any, int]] = LRUCache(CACHE_BYTES, getsizeof=lambda item: item[1])
        self._lock = threading.Lock()

    def view(self, book: str, until: int | None = None) -> "View":
        if until is not None and until < 0:
            raise InputError("A reading position cannot be negative.")
        return View(self, self.catalog.entry(book), until)

    def cached(self, key: Hashable, size: int, load: Callable[[], T]) -> T:
        """`size` is a rough count of bytes, enough to bound the whole."""
        with self._lock:
            found = self._cache.get(key)
        if found is None:
            found = load(), min(size + 2000, CACHE_BYTES)
            with self._lock:
                self._cache[key] = found
        value: T = found[0]
        return value

    def embed(self, book: str, embedder: Embedder, progress: Progress = no_progress) -> None:
        """Gives the book this model's vectors, unless it has them."""
        if self.catalog.entry(book).embedder == embedder.name:
            return
        with self.store.lock(f"vectors:{book}"):
            view = self.view(book)
            if view.entry.embedder == embedder.name:
                return
            texts = [view.text[start:end] for start, end in view.index.chunk_ranges]
            parts = []
            for at in range(0, len(texts), EMBED_AT_ONCE):
                progress(at, len(texts))
                parts.append(unit_vectors(embedder, texts[at : at + EMBED_AT_ONCE]).astype(np.float16))
            self.store.put_vectors(book, embedder.name, codec.dump_vectors(np.concatenate(parts)))

    def mirror(self, book: str) -> None:
        view = self.view(book)
        self.store.mirror_graph(book, view.entry.revision, lambda: view.graph)


class View:
    def __init__(self, shelf: Shelf, entry: Entry, until: int | None) -> None:
        self.shelf, self.entry = shelf, entry
        self.book = entry.book.cut(entry.book.length if until is None else until)
        self.id, self.language, self.until = self.book.id, self.book.language, self.book.length
        self.is_cut = self.until < entry.book.length

    def _of_book(self, name: Hashable, bytes_each: int, load: Callable[[], T]) -> T:
        return self.shelf.cached((self.id, name), self.entry.book.length * bytes_each, load)

    def derived(self, name: Hashable, bytes_each: int, load: Callable[[], T]) -> T:
        """Something computed from this view, kept until its facts change. `bytes_each` is per character of the book."""
        return self._of_book((name, self.until, self.entry.revision), bytes_each, load)

    @cached_property
    def _whole_text(self) -> str:
        return self._of_book("text", 3, lambda: self.shelf.store.part(self.id, "text").decode())

    @cached_property
    def text(self) -> str:
        return self._whole_text[: self.until]

    @cached_property
    def folded(self) -> str:
        return self._of_book("folded", 3, lambda: fold(self._whole_text))[: self.until]

    @cached_property
    def ruby(self) -> list[Ruby]:
        ruby = self._of_book("ruby", 12, lambda: codec.load_ruby(self.shelf.store.part(self.id, "ruby")))
        return [reading for reading in ruby if reading.end <= self.until] if self.is_cut else ruby

    @cached_property
    def index(self) -> Index:
        """Of the whole book. Only its first `size` sentences are this view's."""
        return self._of_book("index", 10, lambda: Index.from_bytes(self.shelf.store.part(self.id, "index")))

    @cached_property
    def size(self) -> int:
        return int(self.index.starts.searchsorted(self.until))

    @cached_property
    def graph(self) -> Graph:
        def load() -> Graph:
            facts = [fact for batch in self.shelf.store.facts(self.id).values() for fact in batch]
            return resolve(self.id, self.text, self.index, facts)

        return self.derived("graph", 25, load)

    def vectors(self, embedder: str) -> Vectors | None:
        if self.entry.embedder != embedder:
            return None

        def load() -> Vectors | None:
            data = self.shelf.store.vectors(self.id, embedder)
            return codec.load_vectors(data) if data else None

        return self._of_book(("vectors", embedder), 20, load)

    def sentences_with(self, key: int) -> Ints:
        found = self.index.sentences_with(key)
        return found[: found.searchsorted(self.size)] if self.is_cut else found

    def sentence(self, number: int) -> Range:
        return int(self.index.starts[number]), min(int(self.index.ends[number]), self.until)

    def sentence_around(self, start: int, end: int) -> Range:
        """The whole sentences that a range touches."""
        first, last = self.index.sentence_at(start), self.index.sentence_at(max(end - 1, start))
        return min(self.sentence(first)[0], start), max(self.sentence(last)[1], min(end, self.until))

    def sentence_span(self, start: int, end: int) -> Span:
        return self.span(*self.sentence_around(start, end))

    def quote_around(self, start: int, end: int) -> tuple[Range, str]:
        start, end = self.sentence_around(start, end)
        return (start, end), self.text[start:end]

    def span(self, start: int, end: int) -> Span:
        start, end = (min(max(int(at), 0), self.until) for at in (start, end))
        return Span(self.id, start, end, self.text[start:end])
