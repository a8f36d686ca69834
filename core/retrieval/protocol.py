"""A retriever ranks one book's sentences and relations. Cutting passages is the same for all of them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from ..base.errors import NO_MODEL, Message, ModelError
from ..base.types import Passage, Relation, Step, Triple
from ..books.shelf import View
from ..language.index import Floats
from ..models.embedders import Embedder, Vectors, unit_vectors
from .options import Options

if TYPE_CHECKING:
    from ..models.chat import Chat


@dataclass(frozen=True)
class Query:
    text: str
    options: Options = field(default_factory=Options)
    chat: "Chat | None" = None
    embedder: Embedder | None = None
    # Called for a book that lacks vectors. It may make them at once, or only see that they are on their way.
    want_vectors: Callable[[str], None] = lambda book: None
    _vectors: dict[str, Vectors] = field(default_factory=dict)

    def reworded(self, text: str) -> "Query":
        return replace(self, text=text)

    def vector(self, embedder: Embedder) -> Vectors:
        if self.text not in self._vectors:
            self._vectors[self.text] = unit_vectors(embedder, [self.text])[0]
        return self._vectors[self.text]

    def model(self) -> "Chat":
        if self.chat is None:
            raise ModelError(NO_MODEL)
        return self.chat


@dataclass
class Ranking:
    scores: Floats  # of each sentence in the view; only those above zero were found
    relations: list[Relation] = field(default_factory=list)  # best first, each with its best sentence first
    trace: list[Step] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    findings: str = ""  # what was worked out, for the model to answer from


class Retriever(Protocol):
    def __call__(self, query: Query, view: View) -> Ranking: ...


@dataclass
class Retrieval:
    passages: list[Passage] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    trace: list[Step] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    findings: str = ""
