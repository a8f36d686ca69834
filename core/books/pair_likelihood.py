"""How likely two entities are to be one of the main people, from what the graph shows. It only orders questions."""

from dataclasses import dataclass
from itertools import combinations
from math import exp, log1p

from ..base.story_graph import Entity
from .pair_signs import Signs, profile_of, signs_of
from .pair_weights import WEIGHTS
from .view import View

MAIN_CAST = 45  # among whom any two may be asked about


@dataclass(frozen=True)
class Pair:
    greater: Entity
    lesser: Entity  # who has fewer mentions
    signs: Signs

    @property
    def likelihood(self) -> float:
        odds = sum(WEIGHTS.get(sign, 0.0) * value for sign, value in self.signs.items())
        return 1 / (1 + exp(-odds))


def open_pairs(view: View) -> list[Pair]:
    """The merges that the rules offer, and any two of the main cast whom nobody has held apart."""
    graph = view.graph
    offers = [frozenset((r.source, r.target)) for r in graph.suggestions if r.type == "same_as"]
    main = graph.characters[:MAIN_CAST]
    among_main = [frozenset((a.id, b.id)) for a, b in combinations(main, 2) if not _are_plainly_two(view, a, b)]
    people = {key for ids in offers + among_main for key in ids}
    profiles = {key: profile_of(view, graph.by_id[key]) for key in people}
    pairs = []
    for ids in dict.fromkeys(offers + among_main):
        lesser, greater = sorted((profiles[key] for key in ids), key=lambda p: (p.entity.mentions, p.entity.id))
        if not _is_settled(view, greater.entity, lesser.entity):
            signs = signs_of(view, greater, lesser)
            if ids in offers:
                signs |= {"offered": 1, "offered late": log1p(offers.index(ids))}
            pairs.append(Pair(greater.entity, lesser.entity, signs))
    return pairs


def _are_plainly_two(view: View, first: Entity, second: Entity) -> bool:
    if first.sex_is_stated and second.sex_is_stated and first.sex != second.sex:
        return True
    return any(r.role and not r.inferred for r in view.graph.between(first.id, second.id))


def _is_settled(view: View, first: Entity, second: Entity) -> bool:
    between = view.graph.between(first.id, second.id)
    if any(r.type == "same_as" or (r.role and r.origin == "user") for r in between):
        return True
    return not first.apart_from.isdisjoint(second.uses)
