"""Search by meaning, alone or added to another ranking."""

import numpy as np

from ...base.answer import Step
from ...base.errors import NO_VECTORS, VECTORS_RESIZED, ModelError, StoreError, say
from ...books.view import View
from ..query import Query
from ..scores import BARELY_FOUND, all_found, standard
from ..stages import Links, Ranking, stage

# Both were set by evidence@2048 on the tuning questions.
VECTOR_SHARE = 0.8  # beside the words' 1
NEIGHBOUR_SHARE = 0.15  # what a chunk takes from the two beside it


@stage(say("meaning"))
def retrieve_vector(query: Query, view: View, links: Links = ()) -> Ranking:
    embedder = query.embedder
    if embedder is None:
        raise ModelError(NO_VECTORS)
    vectors = view.vectors(embedder.name)
    if vectors is None and query.supplier:
        query.supplier.want_vectors(view.id)
        vectors = view.vectors(embedder.name)
    if vectors is None:
        raise ModelError("The book's vectors are not ready yet.")
    asked = query.vector(embedder)
    if len(asked) != vectors.shape[1]:
        raise ModelError(VECTORS_RESIZED)
    chunk_of = view.vector_rows
    nearness = vectors[: chunk_of.max(initial=0) + 1] @ asked
    padded = np.pad(nearness, 1, mode="edge")
    nearness = (1 - NEIGHBOUR_SHARE) * nearness + NEIGHBOUR_SHARE * (padded[:-2] + padded[2:]) / 2
    return Ranking(np.maximum(nearness, BARELY_FOUND)[chunk_of], trace=(Step(say("Compared meanings"), embedder.name),))


@stage(say("meaning"))
def add_meaning(query: Query, view: View, links: Links, ranking: Ranking) -> Ranking:
    """Adds standard scores, so that a search which is sure of its best hit outweighs one that is not."""
    if query.embedder is None or not query.options.vector_weight or not view.size:
        return ranking
    try:
        meaning = retrieve_vector(query, view)
    except (ModelError, StoreError) as error:  # a read-only library cannot be given vectors
        return ranking.after(notes=(*ranking.notes, say("Searched by words alone."), error.message))
    fused = standard(ranking.scores) + VECTOR_SHARE * query.options.vector_weight * standard(meaning.scores)
    return ranking.after(*meaning.trace, scores=all_found(fused))
