"""Withdrawing the family ties that the rules found where a model has read, and that the model did not confirm.

It is the facts behind them that are withdrawn, and the family is solved again, so what was derived from them goes too.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...base.book import Range
from ...base.facts import Fact, FamilyClue, Statement, Unrelate
from ...base.kinship import PLACES, kin_with_role
from ...base.story_graph import Entity, Relation
from ..family.extended_family import wider_family
from ..family.family_solver import solve
from .kindred import Kindred, find_kindred
from .stated_relations import KINSHIP, Withdrawn, statements

Tie = frozenset[tuple[str, str]]  # each of two people, with what they are to the other


def kindred_as_read(book: str, text: str, facts: Sequence[Fact], windows: Sequence[Range]) -> Kindred:
    """`windows` are those that a model has read. One that ends beyond the text does not count."""
    before = find_kindred(book, text, facts)
    read = _Stretches([window for window in windows if window[1] <= len(text)])
    if not read.starts:
        return before
    unconfirmed = _unconfirmed(facts, before, read)
    if not unconfirmed:
        return before
    after = find_kindred(book, text, list(_without(facts, unconfirmed)))
    offered = _offered(before, after, set(unconfirmed.values()))
    return replace(after, suggestions=[*offered, *after.suggestions])


class _Stretches:
    """Windows that meet are one stretch, since a tie's sentence may lie across two."""

    def __init__(self, windows: Sequence[Range]) -> None:
        self.starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(windows):
            if self._ends and start <= self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], end)
            else:
                self.starts.append(start)
                self._ends.append(end)

    def hold(self, fact: Statement | FamilyClue) -> bool:
        """Its sentence, and the point at which it could be known."""
        return self._hold(fact.start, fact.end) and self._hold(fact.known_at, fact.known_at)

    def _hold(self, start: int, end: int) -> bool:
        at = bisect_right(self.starts, start) - 1
        return at >= 0 and end <= self._ends[at]


def _unconfirmed(facts: Sequence[Fact], kindred: Kindred, read: _Stretches) -> dict[int, Tie]:
    """The facts to withdraw, by their place in `facts`, each with the tie that it speaks for."""
    confirmed = _confirmed(facts, kindred.owners)
    cited = {(_tie_of(relation), span) for relation in kindred.relations for span in relation.spans}
    passed_over: dict[int, Tie] = {}
    partly_unread: set[Tie] = set()
    for at, fact in enumerate(facts):
        if not (isinstance(fact, Statement | FamilyClue) and (tie := _tie_by_rule(fact, kindred.owners))):
            continue
        if read.hold(fact):
            passed_over[at] = tie
        elif (tie, (fact.start, fact.end)) in cited:
            partly_unread.add(tie)
    return {at: tie for at, tie in passed_over.items() if tie not in partly_unread and not _is_among(tie, confirmed)}


def _confirmed(facts: Sequence[Fact], owners: Mapping[str, Entity]) -> set[Tie]:
    """The ties that a model or a reader gives, and all that those imply."""
    trusted = [fact for fact in facts if isinstance(fact, Statement | Unrelate) and fact.origin != "quick"]
    stated, removed = statements(trusted, owners)
    close = solve(stated, {}, {entity.id: entity for entity in owners.values()}, removed).ties
    return {_tie_of(relation) for relation in (*stated, *close, *wider_family(close, close))}


def _is_among(tie: Tie, confirmed: set[Tie]) -> bool:
    """A model is asked only whether two people are relatives, so that confirms an aunt or a cousin."""
    loosely = frozenset((person, PLACES[place].type if place in PLACES else place) for person, place in tie)
    return tie in confirmed or (all(kind == "relative" for _, kind in loosely) and loosely in confirmed)


def _tie(source: str, place: str, target: str) -> Tie:
    return frozenset({(source, place), (target, PLACES[place].inverse if place in PLACES else "")})


def _tie_of(relation: Relation) -> Tie:
    kin = kin_with_role(relation.role)
    return _tie(relation.source, kin.place if kin else relation.type, relation.target)


def _tie_by_rule(fact: Statement | FamilyClue, owners: Mapping[str, Entity]) -> Tie | None:
    """None for a fact that is not the rules', or not about family."""
    kin = kin_with_role(fact.role or (fact.type if isinstance(fact, Statement) else ""))
    if fact.origin != "quick" or not (kin and kin.is_family and fact.source in owners and fact.target in owners):
        return None
    return _tie(owners[fact.source].id, kin.place, owners[fact.target].id)


def _without(facts: Sequence[Fact], unconfirmed: Mapping[int, Tie]) -> Iterator[Fact]:
    for at, fact in enumerate(facts):
        if at not in unconfirmed:
            yield fact
        elif isinstance(fact, Statement):
            yield Withdrawn(**vars(fact))
        elif isinstance(fact, FamilyClue) and fact.sign == "implied":  # it says whose mother a bare "mother" is
            yield Withdrawn(fact.source, "relative", fact.target, role=fact.role, inferred=True, origin=fact.origin)


def _offered(before: Kindred, after: Kindred, withdrawn: set[Tie]) -> Iterator[Relation]:
    """A model may overlook a tie, so the reader is asked, unless the two are family in another way."""
    # An unnamed relative may have joined or left someone, and changed their id.
    ids = {entity.id: after.owners[form].id for form, entity in before.owners.items() if form in after.owners}
    settled = {frozenset((r.source, r.target)) for r in (*after.relations, *after.suggestions) if r.type in KINSHIP}
    for relation in before.relations:
        if _tie_of(relation) in withdrawn and relation.source in ids and relation.target in ids:
            pair = frozenset((ids[relation.source], ids[relation.target]))
            if len(pair) > 1 and pair not in settled:
                settled.add(pair)
                yield replace(relation, source=ids[relation.source], target=ids[relation.target], inferred=True)
