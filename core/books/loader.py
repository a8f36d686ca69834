"""Books opened for use: brought up to date on first need, and kept in a bounded cache."""

import copy
import threading
from collections.abc import Callable, Hashable
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache

from ..base.book import Book
from ..base.errors import InputError, StoreError
from ..base.progress import Progress, no_progress
from ..models.embedders import Embedder
from ..store import codec
from ..store.protocols import Batches, Entry, Part
from .catalog import Catalog
from .deriving import Derived
from .remaking import remake
from .view import View

T = TypeVar("T")
CACHE_BYTES = 300 * 1024**2
EMBED_AT_ONCE = 256


class BookLoader:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.store = catalog.store
        self.on_remaking: Callable[[Book], None] = lambda book: None
        self._cache: LRUCache[Hashable, tuple[Any, int]] = LRUCache(CACHE_BYTES, getsizeof=lambda item: item[1])
        self._unsaved: dict[str, Derived] = {}  # remade for a library that is read-only or full
        self._lock = threading.Lock()

    def through(self, catalog: Catalog) -> "BookLoader":
        """The same shelf and cache, with only that catalog's books."""
        loader = copy.copy(self)
        loader.catalog = catalog
        return loader

    def view(self, book: str, until: int | None = None) -> View:
        if until is not None and until < 0:
            raise InputError("A reading position cannot be negative.")
        return View(self, self.current(book), until)

    def current(self, book: str, force: bool = False) -> Entry:
        """The book's entry, once its derived parts are what today's code would make."""
        entry = self.catalog.entry(book)
        if not force and (not self.catalog.is_stale(entry) or book in self._unsaved):
            return entry
        with ExitStack() as stack:
            with suppress(StoreError):  # where no lock can be made, nothing can be written either
                stack.enter_context(self.store.lock(f"book:{book}"))
            entry = self.catalog.entry(book)
            if force or self.catalog.is_stale(entry):
                self._remake(entry)
        return self.catalog.entry(book)

    def _remake(self, entry: Entry) -> None:
        self.on_remaking(entry.book)
        book, derived = remake(self.store, entry)
        try:
            self.store.replace_parts(book, derived.parts, derived.facts)
        except StoreError:
            unchanged = "text" not in derived.parts
            self._unsaved[book.id] = derived if unchanged else remake(self.store, entry, keep_text=True)[1]
            return
        for name in (*derived.parts, *derived.facts):
            self.store.damage.forget(book.id, name)
        self.mirror(book.id)

    def part(self, book: str, name: Part) -> bytes:
        unsaved = self._unsaved.get(book)
        return unsaved.parts[name] if unsaved and name in unsaved.parts else self.store.part(book, name)

    def facts(self, book: str) -> Batches:
        unsaved = self._unsaved.get(book)
        return dict(sorted((self.store.facts(book) | (unsaved.facts if unsaved else {})).items()))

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
        """Gives the book this model's vectors, unless it has them. Those of other models stay."""
        if embedder.name in self.current(book).embedders:
            return
        with self.store.lock(f"vectors:{book}"):
            view = self.view(book)
            if embedder.name in view.entry.embedders:
                return
            texts = [view.text[start:end] for start, end in view.cuts.chunks]
            parts = []
            for at in range(0, len(texts), EMBED_AT_ONCE):
                progress(at, len(texts))
                parts.append(embedder.passages(texts[at : at + EMBED_AT_ONCE]).astype(np.float16))
            self.store.put_vectors(book, embedder.name, codec.dump_vectors(np.concatenate(parts)))

    def mirror(self, book: str) -> None:
        view = View(self, self.catalog.entry(book), None)
        self.store.mirror_graph(book, view.entry.revision, lambda: view.graph)
