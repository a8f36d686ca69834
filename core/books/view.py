"""A book cut at the reader's position. It is all that a strategy, a tool or a page sees."""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any, TypeVar

import numpy as np

from ..base.book import Cuts, Range, Ruby, Span
from ..base.facts import SceneLine
from ..base.story_graph import Graph, Relation
from ..language import language_named
from ..language.keyword_index import Index, Ints
from ..models.embedders import Vectors
from .guarded_source import GuardedSource

T = TypeVar("T")


class View:
    """Each part is loaded when it is first used."""

    def __init__(self, source: GuardedSource) -> None:
        self._source = source
        self.book = source.book  # as if it ended at the guard
        self.outline = source.outline  # its whole length and chapters, without the unread headings
        self.id = source.book.id
        self.language = language_named(source.book.language)
        self.until = source.until
        self.is_cut = source.is_cut
        self.revision = source.revision
        self.runs_cypher = source.runs_cypher

    @property
    def text(self) -> str:
        return self._source.text

    @property
    def folded(self) -> str:
        return self._source.folded

    @property
    def ruby(self) -> list[Ruby]:
        return self._source.ruby

    @property
    def index(self) -> Index:
        return self._source.index

    @property
    def cuts(self) -> Cuts:
        return self._source.cuts

    @property
    def graph(self) -> Graph:
        return self._source.graph

    def scene_lines(self) -> list[SceneLine]:
        return self._source.scene_lines()

    def graph_with_unconfirmed_ties(self) -> Graph:
        """As earlier releases drew it. It is only for finding the replies that they paid for."""
        return self._source.graph_with_unconfirmed_ties()

    @property
    def size(self) -> int:
        """In sentences."""
        return len(self.index.starts)

    @property
    def vector_rows(self) -> Ints:
        """For each sentence, the number of the chunk that holds it, or of the last that has been read to its end."""

        def load() -> Ints:
            starts = np.array([start for start, _ in self.cuts.chunks])
            return np.maximum(starts.searchsorted(self.index.starts, "right") - 1, 0)

        return self.derived("vector rows", load)

    def vectors(self, embedder: str) -> Vectors | None:
        return self._source.vectors(embedder)

    def windows(self, size: int) -> list[Range]:
        """Stretches for a model to read. They stay the same as the reader goes on, but for the last."""
        return self._source.windows(size)

    def edges_at(self, entities: Collection[str], types: Collection[str]) -> list[Relation]:
        """The relations of these entities, in the graph's order. Only those of these types, if any are given."""
        return self._source.edges_at(entities, types)

    def cypher(self, statement: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
        """The statement must keep to `$book` and to the relations whose ids are `$known`, which are filled in."""
        return self._source.cypher(statement, parameters)

    def derived(self, name: Hashable, load: Callable[[], T], bytes_each: int = 1) -> T:
        """Something computed from this view, kept until its facts change. `bytes_each` is per character of the book."""
        return self._source.derived(name, bytes_each, load)

    def export(self, form: str) -> str:
        from ..graph.drawing.graph_export import export_graph  # networkx is slow to import

        return export_graph(self.graph, self.book, self.text, self.quote_around, form)

    def open(self) -> None:
        """Loads what every question needs, so that damage shows now."""
        _ = self.index, self.text

    def sentences_with(self, key: int) -> Ints:
        return self.index.sentences_with(key)

    def sentence(self, number: int) -> Range:
        return int(self.index.starts[number]), int(self.index.ends[number])

    def sentence_around(self, start: int, end: int) -> Range:
        """The whole sentences that a range touches."""
        end = min(end, self.until)
        if not self.size:
            return min(start, end), end
        first = self.index.sentence_at(start)
        last = self.index.sentence_at(max(end - 1, start))
        return min(self.sentence(first)[0], start), max(self.sentence(last)[1], end)

    def sentence_span(self, start: int, end: int) -> Span:
        return self.span(*self.sentence_around(start, end))

    def quote_around(self, start: int, end: int) -> tuple[Range, str]:
        start, end = self.sentence_around(start, end)
        return (start, end), self.text[start:end]

    def span(self, start: int, end: int) -> Span:
        start, end = (min(max(int(at), 0), self.until) for at in (start, end))
        return Span(self.id, start, end, self.text[start:end])
