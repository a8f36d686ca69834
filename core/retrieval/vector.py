"""Search by meaning, and the hybrid of that with search by words."""

import numpy as np

from ..base.errors import NO_VECTORS, ModelError, StoreError, say
from ..base.types import Step
from ..books.shelf import View
from ..language.index import Floats
from .keyword import retrieve_keyword
from .protocol import Query, Ranking

VECTOR_SHARE = 0.8
NEIGHBOUR_SHARE = 0.15


def retrieve_vector(query: Query, view: View) -> Ranking:
    embedder = query.embedder
    if embedder is None:
        raise ModelError(NO_VECTORS)
    vectors = view.vectors(embedder.name)
    if vectors is None:
        query.want_vectors(view.id)
        vectors = view.shelf.view(view.id, view.until).vectors(embedder.name)
    if vectors is None:
        raise ModelError("The book's vectors are not ready yet.")
    asked = query.vector(embedder)
    if len(asked) != vectors.shape[1]:
        raise ModelError("The server's vectors have changed size. Give the new embedding model a name of its own.")
    chunk_of = view.index.chunk_of[: view.size]
    nearness = vectors[: chunk_of.max(initial=0) + 1] @ asked
    padded = np.pad(nearness, 1, mode="edge")
    nearness = (1 - NEIGHBOUR_SHARE) * nearness + NEIGHBOUR_SHARE * (padded[:-2] + padded[2:]) / 2
    return Ranking(np.maximum(nearness, 1e-6)[chunk_of], trace=[Step(say("Compared meanings"), embedder.name)])


def retrieve_hybrid(query: Query, view: View) -> Ranking:
    return with_vectors(retrieve_keyword(query, view), query, view)


def with_vectors(ranking: Ranking, query: Query, view: View) -> Ranking:
    """Adds standard scores, so that a search which is sure of its best hit outweighs one that is not."""
    if query.embedder is None or not query.options.vector_weight or not view.size:
        return ranking
    try:
        meaning = retrieve_vector(query, view)
    except (ModelError, StoreError) as error:  # a read-only library cannot be given vectors
        ranking.notes += [say("Searched by words alone."), error.message]
        return ranking
    fused = standard(ranking.scores) + VECTOR_SHARE * query.options.vector_weight * standard(meaning.scores)
    ranking.scores = fused - fused.min() + 1e-6
    ranking.trace += meaning.trace
    return ranking


def standard(scores: Floats) -> Floats:
    centred: Floats = (scores - scores.mean()) / (scores.std() + 1e-9)
    return centred
