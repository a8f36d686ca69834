"""From ranked sentences to passages that repeat no text and fit a budget."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..base.answer import Stage
from ..base.book import Passage
from ..base.story_graph import MEETINGS, TALKS_WITH, Relation, Triple
from ..books.view import View
from ..language.keyword_index import Floats
from .options import Options
from .stages import Ranking, Retrieval

PASSAGE_LENGTH = 90  # Japanese characters; set by evidence@2048 on the tuning questions
TRIPLES = 12
EXPLAINED = 100  # passages of each stage
LONG_ENOUGH = 0.75  # of that length
FORWARD_FROM = 0.9  # of the sentence before's score, from which the one after is taken
TALKS_SHOWN = 3  # where the passages hold no other relation
SCORE_DIGITS = 4


def pack(view: View, ranking: Ranking, options: Options) -> Retrieval:
    passages = cut_passages(view, ranking.scores, options)
    relations: dict[object, Relation] = {}
    for relation in ranking.relations:
        relations.setdefault(
            (relation.type, frozenset((relation.source, relation.target)), str(relation.properties)), relation
        )
    triples = [view.graph.triple(relation) for relation in list(relations.values())[:TRIPLES]] or triples_in(
        view, passages
    )
    deep = replace(options, top_k=EXPLAINED, budget=view.until + 1)
    stages = tuple(
        Stage(name, view.id, tuple((p.start, p.end) for p in cut_passages(view, scores, deep)))
        for name, scores in (ranking.stages if options.explain else ())
    )
    return Retrieval(tuple(passages), tuple(triples), ranking.trace, ranking.notes, ranking.findings, stages)


def cut_passages(view: View, scores: Floats, options: Options) -> list[Passage]:
    length = options.passage_length or PASSAGE_LENGTH * view.language.script.scale
    starts = view.index.starts
    ends = view.index.ends
    taken = np.zeros(view.size + 1, bool)
    taken[-1] = True  # so that both ends of the book count as taken
    runs: list[list[int]] = []  # the first, last and best sentence of each
    left = options.budget
    for best in np.argsort(-scores, kind="stable"):
        if left <= 0 or scores[best] <= 0 or len(runs) == options.top_k:
            break
        if taken[best]:
            continue
        first = last = int(best)
        while ends[last] - starts[first] < length * LONG_ENOUGH and not (taken[first - 1] and taken[last + 1]):
            # An answer follows its cue more often than it precedes it.
            if taken[first - 1] or (not taken[last + 1] and scores[last + 1] >= scores[first - 1] * FORWARD_FROM):
                last += 1
            else:
                first -= 1
        taken[first : last + 1] = True
        left -= int(ends[last] - starts[first])
        beside = next((run for run in runs if run[1] == first - 1 or run[0] == last + 1), None)
        if beside and ends[last] - starts[first] < length * LONG_ENOUGH:
            beside[:2] = min(beside[0], first), max(beside[1], last)
        else:
            runs.append([first, last, int(best)])
    spans = [(view.span(starts[first], ends[last]), float(scores[best])) for first, last, best in runs]
    return [Passage(**vars(span), score=round(score, SCORE_DIGITS)) for span, score in spans]


def triples_in(view: View, passages: Sequence[Passage]) -> list[Triple]:
    """For a retriever that does not use the graph: what the graph holds about the passages that it found."""
    by_sentence = view.derived("relations by sentence", lambda: _by_sentence(view), bytes_each=3)
    found: dict[str, Relation] = {}
    for passage in passages:
        for number in range(view.index.sentence_at(passage.start), view.index.sentence_at(passage.end - 1) + 1):
            for relation, span in by_sentence.get(number, ()):
                found.setdefault(relation.id, replace(relation, spans=(span,)))
    relations = [relation for relation in found.values() if relation.type not in MEETINGS] or [
        r for r in found.values() if r.type == TALKS_WITH
    ][:TALKS_SHOWN]
    return [view.graph.triple(relation) for relation in relations[:TRIPLES]]


def _by_sentence(view: View) -> dict[int, list[tuple[Relation, tuple[int, int]]]]:
    pairs = [(relation, span) for relation in view.graph.relations for span in relation.spans]
    numbers = view.index.starts.searchsorted([span[1] - 1 for _, span in pairs], "right") - 1
    result: dict[int, list[tuple[Relation, tuple[int, int]]]] = {}
    for number, pair in zip(numbers.tolist(), pairs, strict=True):
        result.setdefault(number, []).append(pair)
    return result
