"""Choosing the part of a graph to draw. All of it at once is a hairball."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ...base.story_graph import ENTITY_TYPES, FIXED_RELATIONS, TALKS_WITH, Entity, Graph, Relation
from .. import walks

MAIN_CAST = 14
EXPORTED_CAST = 30
LINES_A_PAIR = 2
TALKS_EACH = 2
VAGUE = ("related_to", "associated_with", "knows")


@dataclass(frozen=True)
class Selection:
    size: int = MAIN_CAST
    types: tuple[str, ...] = ("character",)
    relation_types: tuple[str, ...] = ()  # none means the telling ones
    focus: str = ""
    depth: int = 1
    path_to: str = ""
    passages: bool = False


EXPORTED = Selection(size=EXPORTED_CAST, types=ENTITY_TYPES)


def select(graph: Graph, selection: Selection) -> tuple[list[Entity], list[Relation]]:
    relations = [r for r in graph.relations if not selection.relation_types or r.type in selection.relation_types]
    focus = selection.focus if selection.focus in graph.by_id else ""
    if focus and selection.path_to in graph.by_id:
        path = walks.path_between(graph, focus, selection.path_to)
        along = sorted(
            walks.relations_along(graph, path), key=lambda r: (r.type in FIXED_RELATIONS, r.type == TALKS_WITH)
        )
        steps = {frozenset((relation.source, relation.target)): relation for relation in along}
        return [graph.by_id[e] for e in path or (focus, selection.path_to)], list(steps.values())
    entities = [entity for entity in graph.entities if entity.type in selection.types or entity.id == focus]
    if focus:
        allowed = {entity.id for entity in entities}
        net = walks.network(graph, [r for r in relations if r.source in allowed and r.target in allowed])
        near = walks.relevance(net, {focus: 1.0}, selection.depth)
        entities = sorted((e for e in entities if e.id in near), key=lambda entity: -near[entity.id])
    shown = {entity.id for entity in entities[: selection.size]}
    among = [relation for relation in relations if relation.source in shown and relation.target in shown]
    if not selection.relation_types:
        among = _telling(among, focus)
    return entities[: selection.size], among


def _telling(relations: list[Relation], focus: str) -> list[Relation]:
    """Named ties, and each person's main conversations. What follows plainly from the ties shown is left out."""
    parents: dict[str, set[str]] = defaultdict(set)
    for relation in (relation for relation in relations if relation.type == "parent"):
        parents[relation.target].add(relation.source)

    def is_telling(r: Relation) -> bool:
        if focus not in (r.source, r.target) and r.inferred:
            if r.type == "relative" or (r.type == "sibling" and parents[r.source] & parents[r.target]):
                return False
        return r.type in FIXED_RELATIONS or (r.origin != "quick" and r.type not in VAGUE)

    kept: list[Relation] = []
    lines: Counter[frozenset[str]] = Counter()
    # Relations that differ only in their properties would be drawn as the same line twice.
    named = {(r.source, r.type, r.target): r for r in reversed(relations) if is_telling(r)}
    for relation in sorted(named.values(), key=lambda r: (r.type not in FIXED_RELATIONS, -r.weight)):
        pair = frozenset((relation.source, relation.target))
        if lines[pair] < LINES_A_PAIR or relation.type in FIXED_RELATIONS or relation.origin == "user":
            kept.append(relation)
            lines[pair] += 1
    talks: Counter[str] = Counter()
    for relation in sorted((r for r in relations if r.type == TALKS_WITH), key=lambda r: -r.weight):
        ends = relation.source, relation.target
        if not lines[frozenset(ends)] and (focus in ends or min(talks[end] for end in ends) < TALKS_EACH):
            kept.append(relation)
        talks.update(ends)
    return kept
