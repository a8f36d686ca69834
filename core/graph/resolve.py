"""The fold: the graph that follows from the facts known by some point of a book."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from ..base.kinship import kin_with_role
from ..base.types import APPEARS_WITH, FAMILY, MUTUAL_RELATIONS, Entity, Fact, Graph, Origin, Range, Relation
from ..language.index import Index
from .entities import resolve_entities

Key = tuple[str, str, str]
TRUST: dict[Origin, int] = {"quick": 0, "model": 1, "user": 2}
KINSHIP = (*FAMILY, "relative")
CROWD = 8  # a sentence that names more is a list, and not a meeting


def resolve(book: str, text: str, index: Index, facts: Sequence[Fact]) -> Graph:
    """`text` is the book as far as it has been read. Facts from beyond its end do not exist."""
    known = [fact for fact in facts if fact.known_at <= len(text)]
    entities, owners = resolve_entities(book, text, known)
    stated: dict[Key, list[Fact]] = defaultdict(list)
    removed: set[Key] = set()
    for fact in known:
        if fact.kind in ("relation", "unrelate") and fact.subject in owners and fact.object in owners:
            key = _key(owners[fact.subject].id, fact.value, owners[fact.object].id)
            if fact.kind == "unrelate":
                removed.add(key)
            elif key[0] != key[2]:
                stated[key].append(fact)
                if fact.origin == "user":
                    removed.discard(key)
    relations = _consistent([r for key, group in stated.items() if key not in removed for r in _relations(key, group)])
    derived = _implied_family(relations) + _appearances(entities, index.starts.tolist(), index.ends.tolist(), len(text))
    relations += [r for r in derived if (r.source, r.type, r.target) not in removed]
    return Graph(book, tuple(entities), tuple(relations))


def _key(source: str, kind: str, target: str) -> Key:
    return (target, kind, source) if kind in MUTUAL_RELATIONS and target < source else (source, kind, target)


def _relations(key: Key, facts: list[Fact]) -> Iterator[Relation]:
    """One for each set of properties: two loans of different sums are two relations."""
    variants: dict[tuple[tuple[str, str], ...], list[Fact]] = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: (-TRUST[fact.origin], fact.start)):
        variants[tuple(sorted(fact.properties.items()))].append(fact)
    for group in variants.values():
        spans = tuple(dict.fromkeys((fact.start, fact.end) for fact in group))
        role = next((fact.role for fact in group if fact.role), key[1] if kin_with_role(key[1]) else "")
        inferred = all(fact.inferred for fact in group)
        yield Relation(key[0], key[2], key[1], group[0].origin, spans, group[0].properties, inferred, role)


def _consistent(relations: list[Relation]) -> list[Relation]:
    """Two people are family in one way only. The most trusted source wins, then the most often said."""
    best: dict[frozenset[str], Relation] = {}
    for relation in sorted(relations, key=lambda r: (-TRUST[r.origin], -r.weight, r.start)):
        if relation.type in KINSHIP:
            best.setdefault(frozenset((relation.source, relation.target)), relation)

    def stands(relation: Relation) -> bool:
        if relation.type not in FAMILY or relation.origin == "user":
            return True
        rival = best[frozenset((relation.source, relation.target))]
        cousins_marry = {rival.type, relation.type} == {"relative", "spouse"} and rival.origin == relation.origin
        return cousins_marry or (rival.type, rival.source) == (relation.type, relation.source)

    return [relation for relation in relations if stands(relation)]


def _implied_family(relations: list[Relation]) -> list[Relation]:
    """Children of one parent are siblings, and siblings share a parent. Each cites both of its grounds."""
    related = {frozenset((r.source, r.target)) for r in relations if r.type in KINSHIP}
    children: dict[str, list[Relation]] = defaultdict(list)
    siblings: dict[str, list[tuple[str, Relation]]] = defaultdict(list)
    for relation in relations:
        if relation.type == "parent":
            children[relation.source].append(relation)
        elif relation.type == "sibling":
            siblings[relation.source].append((relation.target, relation))
            siblings[relation.target].append((relation.source, relation))
    implied = []

    def imply(source: str, kind: str, target: str, a: Relation, b: Relation) -> None:
        if source != target and frozenset((source, target)) not in related:
            related.add(frozenset((source, target)))
            source, _, target = _key(source, kind, target)
            origin = min(a.origin, b.origin, key=TRUST.__getitem__)
            implied.append(
                Relation(source, target, kind, origin, tuple(dict.fromkeys((b.spans[0], a.spans[0]))), inferred=True)
            )

    for parent, links in children.items():
        for a, b in combinations(links, 2):
            imply(a.target, "sibling", b.target, a, b)
        for link in links:
            for sibling, tie in siblings[link.target]:
                imply(parent, "parent", sibling, link, tie)
    return implied


def _appearances(entities: list[Entity], starts: Sequence[int], ends: Sequence[int], until: int) -> list[Relation]:
    """Two entities appear together when one sentence names both, or, for people, two sentences in a row do."""
    present: dict[int, dict[str, Entity]] = defaultdict(dict)
    for entity in entities:
        for start, _ in entity.spans:
            present[bisect_right(starts, start) - 1][entity.id] = entity
    together: dict[Key, list[Range]] = defaultdict(list)
    adjacent: dict[Key, list[Range]] = defaultdict(list)
    for at, here in sorted(present.items()):
        if len(here) > CROWD:
            continue
        end = min(ends[at], until)
        for a, b in combinations(here.values(), 2):
            if "character" in (a.type, b.type):
                together[_key(a.id, APPEARS_WITH, b.id)].append((starts[at], end))
        before = present.get(at - 1, {})
        for a in before.values():
            for b in here.values():
                if a.type == b.type == "character" and a.id not in here and b.id not in before:
                    adjacent[_key(a.id, APPEARS_WITH, b.id)].append((starts[at - 1], end))
    return [
        Relation(key[0], key[2], APPEARS_WITH, "quick", tuple(together.get(key, []) + adjacent.get(key, [])))
        for key in together | adjacent
    ]
