"""Text to vectors, on this machine or on a server."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..base.digests import digest
from ..base.errors import ModelError
from ..base.settings import Settings
from .http_client import client_for
from .local_encoder import local_encoder
from .local_model_table import DEFAULT_LOCAL_MODEL, LOCAL, Prefixes, prefixes_for
from .request_runner import call
from .token_estimates import estimate_tokens

Vectors = NDArray[np.float32]
BATCH_INPUTS = 100  # Gemini takes no more
BATCH_TOKENS = 100_000
INPUT_CHARACTERS = 4000
SHORTEST_VECTOR = 1e-9  # so that nothing is divided by zero
SERVER_DIGEST = 6  # characters. It is part of the vectors' stored name, so it may not change.


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors: ...

    def prefixes(self) -> Prefixes:
        """Those that the model's own files ask for."""


@dataclass(frozen=True)
class Embedder:
    name: str  # stored with the vectors, since vectors of two models cannot be compared
    encoder: Encoder
    listed: Prefixes | None  # from the table, which outranks the model's own

    def query(self, text: str) -> Vectors:
        prefix = (self.listed or self.encoder.prefixes()).query
        vector: Vectors = self._unit([prefix + text])[0]
        return vector

    def passages(self, texts: Sequence[str]) -> Vectors:
        prefix = (self.listed or self.encoder.prefixes()).passage
        return self._unit([prefix + text for text in texts])

    def _unit(self, texts: Sequence[str]) -> Vectors:
        vectors = self.encoder.encode(texts)
        unit: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), SHORTEST_VECTOR)
        return unit


class ServerEncoder:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def prefixes(self) -> Prefixes:
        return Prefixes()

    def encode(self, texts: Sequence[str]) -> Vectors:
        inputs = [text[:INPUT_CHARACTERS].strip() or "-" for text in texts]  # an empty one would be refused
        rows: list[list[float]] = []
        for batch in _batches(inputs):
            rows += call(self.settings, partial(self._fetch, batch), model=self.settings.embedding_model)
        if len(rows) != len(texts) or len({len(row) for row in rows}) != 1:
            raise ModelError("The server did not return one vector for each text.")
        return np.array(rows, np.float32)

    async def _fetch(self, texts: list[str]) -> list[list[float]]:
        reply = await client_for(self.settings).embeddings.create(input=texts, model=self.settings.embedding_model)
        return [row.embedding for row in reply.data]


def _batches(texts: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    tokens = 0
    for text in texts:
        tokens += estimate_tokens(text)
        if len(batch) == BATCH_INPUTS or tokens > BATCH_TOKENS:
            yield batch
            batch = []
            tokens = estimate_tokens(text)
        batch.append(text)
    yield batch


def embedder_for(settings: Settings) -> Embedder | None:
    if settings.embeddings == "local":
        model = settings.local_embedding_model or DEFAULT_LOCAL_MODEL
        return Embedder(LOCAL + model, local_encoder(model), prefixes_for(model))
    if settings.embeddings == "openai" and settings.has_model:
        model = settings.embedding_model
        name = f"{model}@{digest(settings.server, length=SERVER_DIGEST)}"
        return Embedder(name, ServerEncoder(settings), prefixes_for(model))
    return None
