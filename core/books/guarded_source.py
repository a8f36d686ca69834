"""The one place where a book is cut at the guard. No public member gives anything from beyond it."""

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from ..base.book import Cuts, Range, Ruby
from ..base.facts import SceneLine
from ..base.story_graph import Graph, Relation
from ..graph.fold.resolve import resolve
from ..graph.model_batches import windows_judged
from ..language import language_named
from ..language.keyword_index import Index
from ..language.spelling_folds import fold
from ..models.book_windows import book_windows
from ..models.embedders import Vectors
from ..store import codec
from ..store.protocols import Entry
from .book_cache import BookCache
from .cut_index import cut_index

T = TypeVar("T")
# A longer book takes no more of the cache's room than this, or its own parts would push each other out.
LONGEST_COUNTED = 2_000_000
# For each character of the book.
BYTES = {"text": 3, "folded": 3, "ruby": 12, "index": 10, "cuts": 2, "vectors": 20, "graph": 25}


class GuardedSource:
    def __init__(self, cache: BookCache, entry: Entry, until: int | None) -> None:
        self._cache = cache
        self._entry = entry
        self._id = entry.book.id
        self.book = entry.book if until is None else entry.book.cut(until)
        self.until = self.book.length
        self.is_cut = self.until < entry.book.length
        self.outline = entry.book.withheld(self.until) if self.is_cut else entry.book
        self.revision = entry.revision
        self.runs_cypher = cache.store.runs_cypher

    def derived(self, name: Hashable, bytes_each: int, load: Callable[[], T]) -> T:
        return self._cached((name, self.until, self.revision), bytes_each, load)

    @cached_property
    def text(self) -> str:
        return self._whole_text()[: self.until]

    @cached_property
    def folded(self) -> str:
        return self._cached("folded", BYTES["folded"], lambda: fold(self._whole_text()))[: self.until]

    @cached_property
    def ruby(self) -> list[Ruby]:
        ruby = self._cached("ruby", BYTES["ruby"], lambda: codec.load_ruby(self._cache.part(self._id, "ruby")))
        return [reading for reading in ruby if reading.end <= self.until] if self.is_cut else ruby

    @cached_property
    def index(self) -> Index:
        whole = self._cached("index", BYTES["index"], lambda: Index.from_bytes(self._cache.part(self._id, "index")))
        if not self.is_cut:
            return whole
        language = language_named(self.book.language)
        return self._cached(
            ("index", self.until), BYTES["index"], lambda: cut_index(whole, self.text, self.ruby, language)
        )

    @cached_property
    def cuts(self) -> Cuts:
        whole = self._whole_cuts()
        if not self.is_cut:
            return whole
        return Cuts(
            sentences=[start for start in whole.sentences if start < self.until],
            chapters=[start for start in whole.chapters if start < self.until],
            chunks=[(start, end) for start, end in whole.chunks if end <= self.until],
        )

    @cached_property
    def graph(self) -> Graph:
        def load() -> Graph:
            batches = self._cache.facts(self._id)
            facts = [fact for batch in batches.values() for fact in batch]
            return resolve(self._id, self.text, self.index, facts, windows_judged(batches))

        return self.derived("graph", BYTES["graph"], load)

    def scene_lines(self) -> list[SceneLine]:
        facts = (fact for batch in self._cache.facts(self._id).values() for fact in batch)
        return [fact for fact in facts if isinstance(fact, SceneLine) and fact.known_at <= self.until]

    def graph_with_unconfirmed_ties(self) -> Graph:
        def load() -> Graph:
            facts = [fact for batch in self._cache.facts(self._id).values() for fact in batch]
            return resolve(self._id, self.text, self.index, facts)

        was_built = bool(windows_judged(self._cache.facts(self._id)))
        return self.derived("graph with unconfirmed ties", BYTES["graph"], load) if was_built else self.graph

    def windows(self, size: int) -> list[Range]:
        parts = book_windows(self._whole_text(), self._whole_cuts(), lambda _: size)
        return [(start, min(end, self.until)) for start, end in parts if start < self.until]

    def vectors(self, embedder: str) -> Vectors | None:
        store = self._cache.store
        if embedder not in self._entry.embedders and embedder not in store.embedders(self._id):
            return None

        def load() -> Vectors | None:
            data = store.vectors(self._id, embedder)
            return codec.load_vectors(data) if data else None

        whole = self._cached(("vectors", embedder), BYTES["vectors"], load)
        if whole is None or not self.is_cut:
            return whole
        read = len(self.cuts.chunks)
        return whole[:read].copy() if read else np.zeros_like(whole[:1])

    def cypher(self, statement: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
        self.mirror()
        known = [relation.id for relation in self.graph.relations]
        return self._cache.store.cypher(statement, {**parameters, "book": self._id, "known": known})

    def edges_at(self, entities: Collection[str], types: Collection[str]) -> list[Relation]:
        """A store's copy is of the whole book, where two names may be one person. So a guard never reads it."""
        stored = None if self.is_cut else self._cache.store.edges_at(self._id, self.revision, entities, types)
        if stored is None:
            at_them = (edge for entity in entities for edge in self.graph.relations_of(entity))
            stored = {edge.id for edge in at_them if not types or edge.type in types}
        return [edge for edge in self.graph.relations if edge.id in stored]

    def mirror(self) -> None:
        whole = GuardedSource(self._cache, self._entry, None)
        self._cache.store.mirror_graph(self._id, self.revision, lambda: whole.graph)

    def _whole_text(self) -> str:
        return self._cached("text", BYTES["text"], lambda: self._cache.part(self._id, "text").decode())

    def _whole_cuts(self) -> Cuts:
        return self._cached("cuts", BYTES["cuts"], lambda: codec.load_cuts(self._cache.part(self._id, "cuts")))

    def _cached(self, name: Hashable, bytes_each: int, load: Callable[[], T]) -> T:
        size = min(self._entry.book.length, LONGEST_COUNTED) * bytes_each
        return self._cache.get((self._id, self._entry.stamp, name), size, load)
