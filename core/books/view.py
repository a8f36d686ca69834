"""A book cut at the reader's position. It is all that a strategy or a page sees."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from ..base.book import Cuts, Range, Ruby, Span
from ..base.story_graph import Graph
from ..graph.fold.resolve import resolve
from ..language import language_named
from ..language.keyword_index import Index, Ints
from ..language.spelling_folds import fold
from ..models.embedders import Vectors
from ..store import codec
from ..store.protocols import Entry

if TYPE_CHECKING:
    from .loader import BookLoader

T = TypeVar("T")
# A longer book takes no more of the cache's room than this, or its own parts would push each other out.
LONGEST_COUNTED = 2_000_000


class View:
    def __init__(self, loader: "BookLoader", entry: Entry, until: int | None) -> None:
        self.loader = loader
        self.entry = entry
        self.book = entry.book.cut(entry.book.length if until is None else until)
        self.id = self.book.id
        self.language = language_named(self.book.language)
        self.until = self.book.length
        self.is_cut = self.until < entry.book.length

    def _of_book(self, name: Hashable, bytes_each: int, load: Callable[[], T]) -> T:
        size = min(self.entry.book.length, LONGEST_COUNTED) * bytes_each
        return self.loader.cached((self.id, self.entry.stamp, name), size, load)

    def derived(self, name: Hashable, bytes_each: int, load: Callable[[], T]) -> T:
        """Something computed from this view, kept until its facts change. `bytes_each` is per character of the book."""
        return self._of_book((name, self.until, self.entry.revision), bytes_each, load)

    @cached_property
    def _whole_text(self) -> str:
        return self._of_book("text", 3, lambda: self.loader.part(self.id, "text").decode())

    @cached_property
    def text(self) -> str:
        return self._whole_text[: self.until]

    @cached_property
    def folded(self) -> str:
        return self._of_book("folded", 3, lambda: fold(self._whole_text))[: self.until]

    @cached_property
    def ruby(self) -> list[Ruby]:
        ruby = self._of_book("ruby", 12, lambda: codec.load_ruby(self.loader.part(self.id, "ruby")))
        return [reading for reading in ruby if reading.end <= self.until] if self.is_cut else ruby

    @cached_property
    def index(self) -> Index:
        """Of the whole book. Only its first `size` sentences are this view's."""
        return self._of_book("index", 10, lambda: Index.from_bytes(self.loader.part(self.id, "index")))

    @cached_property
    def cuts(self) -> Cuts:
        return self._of_book("cuts", 2, lambda: codec.load_cuts(self.loader.part(self.id, "cuts")))

    @cached_property
    def vector_rows(self) -> Ints:
        """For each sentence, the number of the chunk that holds it."""

        def load() -> Ints:
            starts = np.array([start for start, _ in self.cuts.chunks])
            return np.maximum(starts.searchsorted(self.index.starts, "right") - 1, 0)

        return self._of_book("vector rows", 1, load)[: self.size]

    @cached_property
    def size(self) -> int:
        return int(self.index.starts.searchsorted(self.until))

    @cached_property
    def graph(self) -> Graph:
        def load() -> Graph:
            facts = [fact for batch in self.loader.facts(self.id).values() for fact in batch]
            return resolve(self.id, self.text, self.index, facts)

        return self.derived("graph", 25, load)

    def export(self, form: str) -> str:
        from ..graph.drawing.graph_export import export_graph  # networkx is slow to import

        return export_graph(self.graph, self.book, self.text, self.quote_around, form)

    def open(self) -> None:
        """Loads what every question needs, so that damage shows now."""
        _ = self.index, self.text

    def vectors(self, embedder: str) -> Vectors | None:
        if embedder not in self.entry.embedders:
            return None

        def load() -> Vectors | None:
            data = self.loader.store.vectors(self.id, embedder)
            return codec.load_vectors(data) if data else None

        return self._of_book(("vectors", embedder), 20, load)

    def sentences_with(self, key: int) -> Ints:
        found = self.index.sentences_with(key)
        return found[: found.searchsorted(self.size)] if self.is_cut else found

    def sentence(self, number: int) -> Range:
        return int(self.index.starts[number]), min(int(self.index.ends[number]), self.until)

    def sentence_around(self, start: int, end: int) -> Range:
        """The whole sentences that a range touches."""
        first = self.index.sentence_at(start)
        last = self.index.sentence_at(max(end - 1, start))
        return min(self.sentence(first)[0], start), max(self.sentence(last)[1], min(end, self.until))

    def sentence_span(self, start: int, end: int) -> Span:
        return self.span(*self.sentence_around(start, end))

    def quote_around(self, start: int, end: int) -> tuple[Range, str]:
        start, end = self.sentence_around(start, end)
        return (start, end), self.text[start:end]

    def span(self, start: int, end: int) -> Span:
        start, end = (min(max(int(at), 0), self.until) for at in (start, end))
        return Span(self.id, start, end, self.text[start:end])
