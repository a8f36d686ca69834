"""Opening one user's books, each brought up to date on first need."""

from contextlib import ExitStack, suppress

import numpy as np

from ..base.errors import VECTORS_RESIZED, InputError, ModelError, StoreError
from ..base.progress import Progress, no_progress
from ..models.embedders import Embedder, Vectors
from ..store import codec
from ..store.protocols import Entry
from .book_cache import BookCache
from .catalog import Catalog
from .guarded_source import GuardedSource
from .remaking import remake
from .spare_vectors import chunk_key, stored_spare
from .view import View

EMBED_AT_ONCE = 256


class BookLoader:
    def __init__(self, catalog: Catalog, cache: BookCache) -> None:
        self.catalog = catalog
        self.cache = cache
        self.store = cache.store

    def view(self, book: str, until: int | None = None, entry: Entry | None = None) -> View:
        """An entry that has just been read saves asking the store again."""
        if until is not None and until < 0:
            raise InputError("A reading position cannot be negative.")
        if entry is None or self.catalog.is_stale(entry):
            entry = self.current(book)
        return View(GuardedSource(self.cache, entry, until))

    def current(self, book: str, force: bool = False) -> Entry:
        """The book's entry, once its derived parts are what today's code would make."""
        entry = self.catalog.entry(book)
        if not force and (not self.catalog.is_stale(entry) or book in self.cache.unsaved):
            return entry
        with ExitStack() as stack:
            with suppress(StoreError):  # where no lock can be made, nothing can be written either
                stack.enter_context(self.store.lock(f"book:{book}"))
            entry = self.catalog.entry(book)
            if force or self.catalog.is_stale(entry):
                self._remake(entry)
        return self.catalog.entry(book)

    def _remake(self, entry: Entry) -> None:
        self.cache.on_remaking(entry.book)
        book, derived = remake(self.store, entry)
        try:
            self.store.replace_parts(book, derived.parts, derived.facts)
        except StoreError:
            unchanged = "text" not in derived.parts
            self.cache.unsaved[book.id] = derived if unchanged else remake(self.store, entry, keep_text=True)[1]
            return
        for name in (*derived.parts, *derived.facts):
            self.store.damage.forget(book.id, name)
        self.mirror(book.id)

    def embed(self, book: str, embedder: Embedder, progress: Progress = no_progress) -> None:
        """Gives the book this model's vectors, unless it has them. Those of other models stay."""
        if embedder.name in self.current(book).embedders:
            return
        with self.store.lock(f"vectors:{book}"):
            if embedder.name in self.current(book).embedders:
                return
            view = self.view(book)
            texts = [view.text[start:end] for start, end in view.cuts.chunks]
            spare = stored_spare(self.store, book)
            vectors = _vectors_of(texts, spare.get(embedder.name, {}), embedder, progress)
            self.store.put_vectors(book, embedder.name, codec.dump_vectors(vectors))
            if spare and spare.keys() <= set(self.store.embedders(book)):
                self.store.remove_parts(book, ["spare"])

    def mirror(self, book: str) -> None:
        """Brings the store's own copy of the graph up to date, if it keeps one."""
        GuardedSource(self.cache, self.catalog.entry(book), None).mirror()


def _vectors_of(texts: list[str], spare: dict[str, Vectors], embedder: Embedder, progress: Progress) -> Vectors:
    rows = {at: spare[key] for at, key in enumerate(map(chunk_key, texts)) if key in spare}
    lacking = [at for at in range(len(texts)) if at not in rows]
    for done in range(0, len(lacking), EMBED_AT_ONCE):
        progress(done, len(lacking))
        chunks = lacking[done : done + EMBED_AT_ONCE]
        rows |= zip(chunks, embedder.passages([texts[at] for at in chunks]).astype(np.float16), strict=True)
    if len({len(row) for row in rows.values()}) > 1:
        raise ModelError(VECTORS_RESIZED)
    return np.stack([rows[at] for at in range(len(texts))])
