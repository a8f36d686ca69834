"""The sentences that tell most of a stretch of a book, chosen with no model and from nothing beyond the view."""

from collections import Counter
from itertools import pairwise

import numpy as np

from ..base.book import Range, Span
from ..base.story_graph import FIXED_RELATIONS
from ..language.keyword_index import Floats, Ints
from .view import View

# All set by eye: no gold file has summaries.
MAIN_CAST = 12
# A sentence can stand alone between these lengths, in Japanese characters.
SHORT = 22
LONG = 75
# Each is added to half the standard score of a sentence's wording.
NAMED = 1.0
TWO_NAMED = 0.3
INTRODUCES = 0.8
STATES_A_TIE = 0.5
EVENTFUL = 1.2
SPOKEN = -1.2
FRAGMENT = -10.0
CLOSERS = tuple("。.!?！？」”\"'’")
LONG_ENOUGH = 3.0  # for a sentence that is not short
LEAST_SPREAD = 1e-9
POSTING_BYTES = 24


def key_sentences(view: View, stretch: Range, count: int) -> list[Span]:
    """One from each of `count` equal parts, in order."""
    first, last = (int(view.index.starts.searchsorted(at)) for at in stretch)
    edges = np.unique(np.linspace(first, last, count + 1).astype(int)).tolist()
    fitness = view.derived("fit to stand alone", lambda: _fitness(view))
    chosen = []
    for low, high in pairwise(edges):
        wording = _typical_of(view, low, high)
        standard = (wording - wording.mean()) / (wording.std() + LEAST_SPREAD)
        chosen.append(low + int(np.argmax(standard / 2 + fitness[low:high])))
    return [view.span(*view.sentence(number)) for number in chosen if fitness[number] > FRAGMENT / 2]


def _typical_of(view: View, low: int, high: int) -> Floats:
    """How much each of these sentences uses words that they use more than the rest of the book does."""
    index = view.index
    order, sentences = view.derived("postings by sentence", lambda: _by_sentence(view), bytes_each=POSTING_BYTES)
    inside = order[slice(*sentences.searchsorted([low, high]))]
    terms, term_of, here = np.unique(
        index.offsets.searchsorted(inside, "right") - 1, return_inverse=True, return_counts=True
    )
    weights = np.log(here) * np.log1p(view.size / (index.offsets[terms + 1] - index.offsets[terms]))
    total = np.bincount(index.postings[inside] - low, weights[term_of], high - low)
    per_length: Floats = total / (index.ends[low:high] - index.starts[low:high] + LONG)
    return per_length


def _by_sentence(view: View) -> tuple[Ints, Ints]:
    """The order of the postings by sentence, and their sentences in that order."""
    order = np.argsort(view.index.postings, kind="stable")
    return order.astype(view.index.offsets.dtype), view.index.postings[order].astype(np.int64)


def _fitness(view: View) -> Floats:
    graph = view.graph
    index = view.index
    scale = view.language.script.scale
    lengths = (index.ends - index.starts) / scale
    fitness: Floats = np.minimum(lengths / SHORT, 1) * LONG_ENOUGH - np.maximum(lengths / LONG - 1, 0)
    named = np.zeros(view.size)
    for entity in graph.characters[:MAIN_CAST]:
        named[np.unique([index.sentence_at(start) for start, _ in entity.spans])] += 1
    fitness += NAMED * (named > 0) + TWO_NAMED * (named > 1)
    fitness[[index.sentence_at(entity.first) for entity in graph.characters[:MAIN_CAST] if entity.named]] += INTRODUCES
    events = Counter(index.sentence_at(word.start()) for word in view.language.eventful.finditer(view.text))
    fitness[list(events)] += EVENTFUL * np.sqrt(list(events.values()))
    stated = [r.start for r in graph.relations if r.type in FIXED_RELATIONS and not r.inferred]
    fitness[[index.sentence_at(start) for start in stated]] += STATES_A_TIE
    spoken = {n for s in graph.speeches for n in range(index.sentence_at(s.start), index.sentence_at(s.end - 1) + 1)}
    fitness[list(spoken)] += SPOKEN
    # An overlong sentence is indexed in pieces, and a heading is no sentence.
    closed = np.array([view.text.endswith(CLOSERS, 0, end) for end in index.ends.tolist()])
    opened = np.append(True, closed[:-1]) | [view.text[at - 1] == "\n" for at in index.starts.tolist()]
    fitness[~(closed & opened)] += FRAGMENT
    fitness[[index.sentence_at(chapter.start) for chapter in view.book.chapters]] += FRAGMENT
    return fitness
