"""A question as retrieval sees it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..base.errors import NO_MODEL, ModelError
from ..models.chat import Chat
from ..models.embedders import Embedder, Vectors
from .options import Options


@dataclass(frozen=True)
class Query:
    text: str
    options: Options = field(default_factory=Options)
    chat: Chat | None = None
    embedder: Embedder | None = None
    # Called for a book that lacks vectors. It may make them at once, or only see that they are on their way.
    want_vectors: Callable[[str], None] = lambda book: None
    _vectors: dict[str, Vectors] = field(default_factory=dict)

    def reworded(self, text: str) -> "Query":
        return replace(self, text=text)

    def vector(self, embedder: Embedder) -> Vectors:
        if self.text not in self._vectors:
            self._vectors[self.text] = embedder.query(self.text)
        return self._vectors[self.text]

    def model(self) -> Chat:
        if self.chat is None:
            raise ModelError(NO_MODEL)
        return self.chat
