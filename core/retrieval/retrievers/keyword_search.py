"""BM25 on words and character n-grams, over each sentence, the lines around it and its scene.

A question's words are seldom all in one sentence, so each of the three is scored as a document of its own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...base.answer import Step
from ...base.errors import say
from ...books.view import View
from ...language.keyword_index import Floats, Ints
from ..options import Options
from ..query import Query
from ..search_terms import Term, search_terms
from ..stages import Links, Ranking, stage

# These three were set together, by evidence@2048 on the tuning questions.
# How far around a sentence, in Japanese characters, and how much that counts.
WINDOWS = ((0, 0.8), (70, 1.0), (250, 0.6), (1200, 0.4))
K1 = 0.6  # how soon a repeated word stops counting for more
GRAM_SHARE = 0.3  # of a word's weight, for each n-gram

TERMS_AT_ONCE = 16  # bounds memory


@dataclass(frozen=True)
class Hits:
    """Where one thing asked about occurs: sentence numbers, each with how much it counts there."""

    weight: float
    places: Sequence[tuple[Ints, float]]


@stage(say("words"))
def retrieve_keyword(query: Query, view: View, links: Links = ()) -> Ranking:
    terms = search_terms(query.text, view.language.code)
    return Ranking(bm25(view, hits_of(terms, view, query.options)), trace=(searched_step(terms),))


def searched_step(terms: Iterable[Term]) -> Step:
    return Step(say("Searched for words"), " ".join(term.text for term in terms if not term.is_gram))


def hits_of(terms: Iterable[Term], view: View, options: Options) -> list[Hits]:
    return [
        Hits(
            options.gram_weight * GRAM_SHARE if term.is_gram else options.word_weight,
            [(found, sureness) for key, sureness in term.keys if len(found := view.sentences_with(key))],
        )
        for term in terms
    ]


def bm25(view: View, hits: Sequence[Hits], windows: Sequence[tuple[int, float]] = WINDOWS) -> Floats:
    """Windows are of one width, so there is no length to normalise by."""
    size = view.size
    scores = np.zeros(view.size, np.float32)
    hits = [hit for hit in hits if hit.places and hit.weight]
    if not hits:
        return scores
    chunk_starts = view.index.chunks
    chunks = len(chunk_starts)
    bounds = [(window_bounds(view, reach), share) for reach, share in windows]
    for at in range(0, len(hits), TERMS_AT_ONCE):
        batch = hits[at : at + TERMS_AT_ONCE]
        counts = np.zeros((size + 1, len(batch)), np.float32)
        for column, hit in enumerate(batch):
            for sentences, sureness in hit.places:
                found, times = np.unique(sentences, return_counts=True)
                counts[found + 1, column] = np.maximum(counts[found + 1, column], times * sureness)
        holding = np.minimum(np.add.reduceat(counts[1:], chunk_starts), 1).sum(axis=0)
        weights = np.log(1 + (chunks - holding + 0.5) / (holding + 0.5)) * [hit.weight for hit in batch]
        running = counts.cumsum(axis=0)
        for (low, high), share in bounds:
            inside = running[high] - running[low]
            scores += (inside / (inside + K1)) @ (share * weights).astype(np.float32)
    return scores


def window_bounds(view: View, reach: int) -> tuple[Ints, Ints]:
    """For each sentence, the first and one past the last of those within reach of it."""

    def compute() -> tuple[Ints, Ints]:
        starts = view.index.starts
        ends = view.index.ends
        own = np.arange(view.size)
        middles = (starts + ends) / 2
        low, high = (middles.searchsorted(middles + side * reach * view.language.script.scale) for side in (-1, 1))
        return np.minimum(low, own), np.maximum(high, own + 1)

    return view.derived(("window", reach), compute)
