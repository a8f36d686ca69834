"""Retrieval through the graph: link the question's names, walk from them, and rank what is reached."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import sqrt

import numpy as np

from ...base.answer import Step
from ...base.book import Range
from ...base.errors import say
from ...base.story_graph import APPEARS_WITH, MEETINGS, Entity, Relation
from ...books.view import View
from ...graph import walks
from ...language import asked_in
from ...language.keyword_index import Floats, Ints
from ...language.spelling_folds import fold_query
from ..query import Query
from ..scores import NOT_ZERO
from ..stages import Link, Links, Ranking, stage
from .keyword_search import retrieve_keyword

CANDIDATES = 150
SENTENCES_EACH = 4
BEST_SENTENCES = 30
# These order the triples, and were set by eye: no gold file ranks them.
UNSURE = 0.4  # what a loosely linked name counts for
MEETING_SHARE = 0.6  # what merely appearing together counts for
FLOOR = 0.1  # for any relation
ASKED_BONUS = 0.5  # for one of the type that the question names
NAMED_ONLY = 0.01  # the score of a sentence that has nothing but the name
UNWORDED = 1e-3  # added to each sentence's wording, so that none is zero


@stage(say("the graph"))
def retrieve_graph(query: Query, view: View, links: Links) -> Ranking:
    wording = retrieve_keyword(query, view).scores
    ranked = rank_relations(query, view, links, wording)
    walked = Step(say("Walked the graph to depth {depth}", depth=query.options.depth), str(len(ranked)))
    return ranking_of(view, links, ranked, wording).after(walked)


def ranking_of(view: View, links: Links, ranked: Sequence[tuple[Relation, float]], wording: Floats) -> Ranking:
    """Scored relations, and their sentences."""
    scores = np.zeros(view.size, np.float32)
    if not ranked:  # someone with no relations yet still has sentences
        for link in links:
            scores[sentences_of(view, link.entity)] = NAMED_ONLY + wording[sentences_of(view, link.entity)]
    for relation, score in ranked:
        numbers = _sentences(view, relation.spans[:SENTENCES_EACH])
        fit = (wording[numbers] + UNWORDED) / (wording[numbers[0]] + UNWORDED)
        scores[numbers] = np.maximum(scores[numbers], score * fit**2)
    return Ranking(scores, tuple(relation for relation, _ in ranked))


def add_triples(query: Query, view: View, links: Links, ranking: Ranking) -> Ranking:
    """After the path taken: the ties among those whom the question names, and their relations in the best passages."""
    named = {link.entity.id for link in links if link.sure}
    best = set(np.argsort(-ranking.scores)[:BEST_SENTENCES].tolist())

    def bears_on_it(relation: Relation) -> bool:
        if {relation.source, relation.target} <= named:
            return relation.type != APPEARS_WITH
        return relation.type not in MEETINGS and view.index.sentence_at(relation.start) in best

    own = [relation for entity in named for relation in view.graph.relations_of(entity)]
    fitted = (_best_sentence_first(view, relation, ranking.scores) for relation in sorted(own, key=lambda r: r.start))
    kept = {relation.id: relation for relation in filter(bears_on_it, fitted)}
    return ranking.after(relations=(*ranking.relations, *sorted(kept.values(), key=lambda r: r.type in MEETINGS)))


def _best_sentence_first(view: View, relation: Relation, scores: Floats) -> Relation:
    order = np.argsort(-scores[_sentences(view, relation.spans)], kind="stable")
    return replace(relation, spans=tuple(relation.spans[at] for at in order))


def sentences_of(view: View, entity: Entity) -> Ints:
    return _sentences(view, entity.spans)


def _sentences(view: View, spans: Sequence[Range]) -> Ints:
    return view.index.starts.searchsorted([end - 1 for _, end in spans], "right") - 1


def rank_relations(query: Query, view: View, links: Sequence[Link], wording: Floats) -> list[tuple[Relation, float]]:
    """By nearness to the linked entities, and by how well a relation's best sentence fits the question."""
    if not links:
        return []
    graph = view.graph
    seeds = {link.entity.id: 1.0 if link.sure else UNSURE for link in links}
    net = view.derived("network", lambda: walks.network(graph), bytes_each=5)
    near = walks.relevance(net, seeds, query.options.depth)
    # At depth 1 a relation must touch a seed, not merely join two of its neighbours.
    inner = walks.within(net, seeds, query.options.depth - 1)
    nearest = max(near.values())
    closeness = {
        relation.id: sqrt(sqrt(near[relation.source] * near[relation.target]) / nearest)
        for relation in graph.relations
        if relation.source in inner or relation.target in inner
    }
    return best_relations(query, view, seeds, closeness, wording)


def best_relations(
    query: Query, view: View, seeds: Collection[str], closeness: Mapping[str, float], wording: Floats
) -> list[tuple[Relation, float]]:
    """Of those whose ids have a closeness."""
    graph = view.graph
    text = fold_query(query.text)
    asked = {kin.type for word, kin in asked_in(query.text)[1].kin.items() if word in text}
    numbers = view.derived(
        "relation sentences", lambda: [_sentences(view, r.spans) for r in graph.relations], bytes_each=2
    )
    top = float(wording.max(initial=0)) + NOT_ZERO
    scored = []
    for relation, sentences in zip(graph.relations, numbers, strict=True):
        if relation.id in closeness:
            kind = MEETING_SHARE if relation.type in MEETINGS else 1.0
            named = relation.type in asked and (relation.source in seeds or relation.target in seeds)
            fit = float(wording[sentences].max()) / top
            scored.append((closeness[relation.id] * kind * (FLOOR + fit**2 + (ASKED_BONUS if named else 0)), relation))
    scored.sort(key=lambda item: -item[0])
    return [(_best_sentence_first(view, relation, wording), score) for score, relation in scored[:CANDIDATES]]
