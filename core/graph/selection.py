"""Choosing the part of a graph to draw. All of it at once is a hairball."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ..base.types import APPEARS_WITH, ENTITY_TYPES, FIXED_RELATIONS, Entity, Graph, Relation
from . import walks

MAIN_CAST = 14
VERBS_A_PAIR = 2
MEETINGS_EACH = 2


@dataclass(frozen=True)
class Selection:
    size: int = MAIN_CAST
    types: tuple[str, ...] = ("character",)
    relation_types: tuple[str, ...] = ()  # none means the telling ones
    focus: str = ""
    depth: int = 1
    path_to: str = ""
    passages: bool = False


EXPORTED = Selection(size=30, types=ENTITY_TYPES)


def select(graph: Graph, selection: Selection) -> tuple[list[Entity], list[Relation]]:
    relations = [r for r in graph.relations if not selection.relation_types or r.type in selection.relation_types]
    focus = selection.focus if selection.focus in graph.by_id else ""
    if focus and selection.path_to in graph.by_id:
        path = walks.path_between(graph, focus, selection.path_to)
        return [graph.by_id[e] for e in path or (focus, selection.path_to)], _telling(
            walks.relations_along(graph, path), ""
        )
    entities = [entity for entity in graph.entities if entity.type in selection.types or entity.id == focus]
    if focus:
        allowed = {entity.id for entity in entities}
        net = walks.network(graph, [r for r in relations if r.source in allowed and r.target in allowed])
        near = walks.relevance(net, {focus: 1.0}, selection.depth)
        entities = sorted((e for e in entities if e.id in near), key=lambda entity: -near[entity.id])
    shown = {entity.id for entity in entities[: selection.size]}
    among = [relation for relation in relations if relation.source in shown and relation.target in shown]
    return entities[: selection.size], among if selection.relation_types else _telling(among, focus)


def _telling(relations: list[Relation], focus: str) -> list[Relation]:
    """Every lasting tie, the actions that recur, and enough meetings to leave nobody adrift."""
    pairs: dict[frozenset[str], list[Relation]] = defaultdict(list)
    for relation in sorted(relations, key=lambda relation: -relation.weight):
        pairs[frozenset((relation.source, relation.target))].append(relation)
    kept, meetings = [], []
    for group in pairs.values():
        # Relations that differ only in their properties would be drawn as the same line twice.
        group = list({(r.source, r.type): r for r in reversed(group)}.values())
        group.sort(key=lambda relation: -relation.weight)
        lasting = [r for r in group if r.type in FIXED_RELATIONS or r.origin == "user"]
        verbs = [r for r in group if r not in lasting and r.type != APPEARS_WITH]
        recurring = [r for r in verbs if r.origin == "model" or r.weight > 1 or len(pairs) < 20]
        chosen = lasting + recurring[: max(VERBS_A_PAIR - len(lasting) - (len(pairs) > 20), 0)]
        kept += chosen
        meetings += [] if chosen else group[:1] if group[0].type == APPEARS_WITH else verbs[:1]
    ties = Counter(end for relation in kept for end in (relation.source, relation.target))
    for relation in meetings:
        ends = relation.source, relation.target
        if focus in ends or min(ties[end] for end in ends) < MEETINGS_EACH:
            kept.append(relation)
            ties.update(ends)
    return kept
