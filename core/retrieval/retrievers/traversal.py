"""Retrieval with no graph database: from the linked entities, fetch all of one level's edges at once, then the next."""

from collections import Counter

import numpy as np

from ...base.answer import Step
from ...base.errors import Message, say
from ...base.story_graph import MEETINGS, Relation, Triple
from ...books.view import View
from ...language.spelling_folds import fold_query
from ..options import Options
from ..query import Query
from ..stages import Links, Ranking, stage
from .graph_search import best_relations, ranking_of
from .keyword_search import retrieve_keyword

MOST_LISTED = 20
WIDEST_LEVEL = 25  # entities
LEVEL_SHARE = 0.5  # what a relation counts for, of one on the level before


@stage(say("the traversal"))
def retrieve_traversal(query: Query, view: View, links: Links) -> Ranking:
    options = query.options
    seeds = list(dict.fromkeys(link.entity.id for link in links))
    visited: set[str] = set()
    level = seeds
    closeness: dict[str, float] = {}
    steps = []
    for depth in range(options.depth):
        visited.update(level)
        edges = [edge for edge in view.edges_at(level, _types(options)) if edge.id not in closeness]
        edges = [edge for edge in edges if _has_property(edge, options.relation_property)]
        closeness |= {edge.id: LEVEL_SHARE**depth for edge in edges}
        steps.append(Step(say("Level {level}: relations found", level=depth + 1), str(len(edges))))
        if not (level := _next_level(edges, visited)):
            break
    if options.filters_relations and not closeness:  # or relations that fail the filters would be shown
        return Ranking(np.zeros(view.size, np.float32), trace=tuple(steps), notes=(_none_passes(view),))
    wording = retrieve_keyword(query, view).scores
    return ranking_of(view, links, best_relations(query, view, seeds, closeness, wording), wording).after(*steps)


def passes(triple: Triple, options: Options) -> bool:
    is_of_a_type = not options.relation_types or triple.relation in _types(options)
    return is_of_a_type and _has_property(triple, options.relation_property)


def _types(options: Options) -> set[str]:
    """A model's are in lower case, and a reader's as typed."""
    return {spelt for kind in options.relation_types for spelt in (kind, kind.lower())}


def _has_property(edge: Relation | Triple, wanted: str) -> bool:
    """A tie's role, such as "mother", counts as one."""
    name, _, text = (part.strip() for part in fold_query(wanted).partition("="))
    properties = {"role": edge.role, **edge.properties}
    values = [fold_query(value) for key, value in properties.items() if value and fold_query(key) == name]
    return not name or any(text in value for value in values)


def _none_passes(view: View) -> Message:
    types = Counter(edge.type for edge in view.graph.relations)
    names = {"role", *(name for edge in view.graph.relations for name in edge.properties)}
    return say(
        "The filters leave no relation to follow. This book's types: {types}. Its properties: {names}.",
        types=", ".join(kind for kind, _ in types.most_common(MOST_LISTED)),
        names=", ".join(sorted(names)[:MOST_LISTED]),
    )


def _next_level(edges: list[Relation], visited: set[str]) -> list[str]:
    """Those reached by stated ties come first, and then those met most often."""
    strongest_first = sorted(edges, key=lambda edge: (edge.type in MEETINGS, -edge.weight))
    ends = dict.fromkeys(end for edge in strongest_first for end in (edge.source, edge.target))
    return [end for end in ends if end not in visited][:WIDEST_LEVEL]
