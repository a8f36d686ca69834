"""The relations that a sentence, a model or a reader states, and those that a reader has removed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...base.facts import TRUST, Fact, Statement, Unrelate
from ...base.kinship import Kin, kin_with_role
from ...base.story_graph import FAMILY, MUTUAL_RELATIONS, Entity, Relation
from ..family.clue_weights import Claim

KINSHIP = (*FAMILY, "relative")


class Withdrawn(Statement):
    """A rule's tie that a model did not confirm. It is never drawn or stored, but still helps to tell who is who."""


def key_of(source: str, kind: str, target: str) -> Claim:
    return Claim(target, kind, source) if kind in MUTUAL_RELATIONS and target < source else Claim(source, kind, target)


def statements(facts: Sequence[Fact], owners: Mapping[str, Entity]) -> tuple[list[Relation], set[Claim]]:
    """The most trusted first, and then the most often said."""
    stated: dict[Claim, list[Statement]] = defaultdict(list)
    removed: set[Claim] = set()
    for fact in facts:
        if isinstance(fact, Withdrawn):
            continue
        if isinstance(fact, Statement | Unrelate) and fact.source in owners and fact.target in owners:
            key = key_of(owners[fact.source].id, fact.type, owners[fact.target].id)
            if isinstance(fact, Unrelate):
                removed.add(key)
            elif key.first != key.second and _can_hold(fact, owners):
                stated[key].append(fact)
                if fact.origin == "user":
                    removed.discard(key)
    relations = [r for key, group in stated.items() if key not in removed for r in _relations(key, group, owners)]
    return _consistent(sorted(relations, key=lambda r: (-TRUST[r.origin], r.inferred, -r.weight, r.start))), removed


def _can_hold(fact: Statement, owners: Mapping[str, Entity]) -> bool:
    """A place or a thing has no family, whatever a sentence seems to say."""
    are_people = all(owners[form].type == "character" for form in (fact.source, fact.target))
    return are_people or fact.type not in KINSHIP or fact.origin == "user"


def _relations(key: Claim, facts: list[Statement], owners: Mapping[str, Entity]) -> Iterator[Relation]:
    """One for each set of properties: two loans of different sums are two relations."""

    def is_inferred(fact: Statement) -> bool:
        guessed = any(form in owners[form].guessed for form in (fact.source, fact.target))
        return fact.inferred or (guessed and fact.origin == "quick")

    variants: dict[tuple[tuple[str, str], ...], list[Statement]] = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: (-TRUST[fact.origin], is_inferred(fact), fact.start)):
        variants[tuple(sorted(fact.properties.items()))].append(fact)
    for group in variants.values():
        spans = tuple(dict.fromkeys((fact.start, fact.end) for fact in group))
        kins = [kin for fact in group if (kin := _kin(fact, owners[fact.source].id == key.first))]
        kin = next((kin for kin in kins if kin.qualifier), kins[0]) if kins else None
        best = group[0]
        yield Relation(
            key.first,
            key.second,
            key.type,
            best.origin,
            spans,
            best.properties,
            is_inferred(best),
            kin.role if kin else "",
        )


def _kin(fact: Statement, as_stated: bool) -> Kin | None:
    kin = kin_with_role(fact.role or fact.type)
    return kin if as_stated or kin is None else kin.inverse()


def _consistent(relations: list[Relation]) -> list[Relation]:
    """Two people are family in one way only, and the first way wins."""
    best: dict[frozenset[str], Relation] = {}
    for relation in relations:
        if relation.type in KINSHIP:
            best.setdefault(frozenset((relation.source, relation.target)), relation)

    def stands(relation: Relation) -> bool:
        if relation.type not in FAMILY or relation.origin == "user":
            return True
        rival = best[frozenset((relation.source, relation.target))]
        cousins_marry = {rival.type, relation.type} == {"relative", "spouse"} and rival.origin == relation.origin
        return cousins_marry or (rival.type, rival.source) == (relation.type, relation.source)

    return [relation for relation in relations if stands(relation)]
