"""A question as retrieval sees it."""

from dataclasses import dataclass, field, replace
from typing import Protocol

from ..base.errors import NO_MODEL, ModelError
from ..models.chat import Chat
from ..models.embedders import Embedder, Vectors
from ..models.local_encoder import LocalEncoder, local_encoder
from .options import Options


class ModelSupplier(Protocol):
    """Sees to what a question lacks. It may make it at once, or start it and raise ModelError until it is there."""

    def want_vectors(self, book: str) -> None: ...

    def want_model(self, model: str) -> None: ...


@dataclass(frozen=True)
class Query:
    text: str
    options: Options = field(default_factory=Options)
    chat: Chat | None = None
    embedder: Embedder | None = None
    supplier: ModelSupplier | None = None
    _vectors: dict[str, Vectors] = field(default_factory=dict)

    def reworded(self, text: str) -> "Query":
        return replace(self, text=text)

    def vector(self, embedder: Embedder) -> Vectors:
        if self.text not in self._vectors:
            self._vectors[self.text] = embedder.query(self.text)
        return self._vectors[self.text]

    def local_model(self, model: str) -> LocalEncoder:
        if self.supplier:
            self.supplier.want_model(model)
        return local_encoder(model)

    def model(self) -> Chat:
        if self.chat is None:
            raise ModelError(NO_MODEL)
        return self.chat
