"""The close ties to believe: the stated ones, and then the likeliest, each only if what it implies is likely too."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ...base.book import Range
from ...base.facts import TRUST, Origin
from ...base.kinship import kin_with_role
from ...base.story_graph import FAMILY, Entity, Relation
from .clue_weights import PRIOR, REASONS, Case, Claim, claim
from .households import Households

# Log odds, set by family_found and family_right on the tuning books.
DRAWN = 0.0
SUGGESTED = -2.5
WORTH_TRYING = -4.0
CONTRADICTING = -0.5  # for another tie between the two to overrule a stated one
STATED_LEAD = 1.0  # by which it must also beat the stated one
USUAL = 0.6  # the evidence that two people who are no family have anyway
IMPLIED_SHARE = 0.5  # of an implied tie's evidence, since its clues are partly the same ones
MOST_TRIED = 200


@dataclass(frozen=True)
class Solution:
    ties: list[Relation]
    suggestions: list[Relation]


def solve(
    stated: Sequence[Relation],
    cases: Mapping[Claim, Case],
    people: Mapping[str, Entity],
    ruled_out: Collection[Claim],
    renamed: Collection[str] = (),
) -> Solution:
    """`stated` has the most trusted first. The `renamed` may have taken another name by marrying within the story."""
    family = _Family(cases, people, Households({key: person.sex for key, person in people.items()}, ruled_out))
    family.take_stated([relation for relation in stated if relation.type in FAMILY])
    waiting = sorted((c for c in cases if family.odds[c] > WORTH_TRYING), key=lambda c: -family.odds[c])[:MOST_TRIED]
    while True:
        gains = {one: gain for one in waiting if (gain := family.gain(one)) is not None}
        best = max(gains, key=gains.__getitem__, default=None)
        if best is None or gains[best] <= DRAWN:
            break
        family.accept(best, cases[best].spans, "quick")
        waiting = list(gains)
    family.add_other_parents(renamed)
    likely = sorted(
        (one for one in gains if gains[one] > SUGGESTED and family.gain(one) is not None), key=lambda one: -gains[one]
    )
    return Solution(family.relations, [_inferred(one, cases[one].spans, "quick") for one in likely])


def _inferred(tie: Claim, spans: tuple[Range, ...], origin: Origin) -> Relation:
    return Relation(tie.first, tie.second, tie.type, origin, spans, inferred=True, role=tie.type)


class _Family:
    def __init__(self, cases: Mapping[Claim, Case], people: Mapping[str, Entity], households: Households) -> None:
        self.cases = cases
        self.people = people
        self.households = households
        self.odds = {one: case.odds for one, case in cases.items()}
        self.relations: list[Relation] = []
        self.grounds: dict[str, Range] = {}  # for each person, a sentence that puts them in their family

    def take_stated(self, stated: list[Relation]) -> None:
        said = {Claim(relation.source, relation.type, relation.target) for relation in stated}
        for relation in sorted(stated, key=self._turn):
            tie = Claim(relation.source, relation.type, relation.target)
            kin = kin_with_role(relation.role)
            if relation.origin == "quick" and self._is_contradicted(tie):
                continue
            if (kin and kin.qualifier == "step") or tie in self.households:
                self.relations.append(relation)
            elif self.households.implied_by(tie) is not None:
                self.relations.append(relation)
                self.accept(tie, relation.spans, relation.origin, but=said)
            elif relation.origin != "quick" or self._is_plain_marriage(relation) or self._is_half_kin(relation):
                self.relations.append(relation)
                self.households.add(tie)
            elif not self._is_outranked(tie):
                self.relations.append(replace(relation, inferred=True))

    def _turn(self, relation: Relation) -> tuple[int, bool]:
        """Marriages come before children, since they tell which parents can go together."""
        return -TRUST[relation.origin], not self._is_plain_marriage(relation)

    def _is_plain_marriage(self, relation: Relation) -> bool:
        """A sentence joins two named people. It holds even if one has married before, or both are of one sex."""
        tie = Claim(relation.source, relation.type, relation.target)
        if relation.type != "spouse" or relation.inferred or not self.households.lines_up(tie):
            return False
        are_named = all(self.people[person].naming == "name" for person in tie.people)
        return are_named and frozenset(tie.people) not in self.households.ties

    def _is_half_kin(self, relation: Relation) -> bool:
        """The child of a second marriage shares only one parent with the children of the first."""
        tie = Claim(relation.source, relation.type, relation.target)
        if relation.type != "parent" or relation.inferred or not self.households.lines_up(tie):
            return False
        couple = [tie.first, *self.households.beside(tie.first, "spouse")]
        others = self.households.parents(tie.second)
        return any(map(self.households.has_remarried, couple)) and len(others) < 2 and set(others) <= set(couple)

    def _is_contradicted(self, tie: Claim) -> bool:
        """The "daughter of Mr. Brown" may be the sister of the Mr. Brown whom the book is about."""
        rivals = {claim(a, kind, b) for a, b in (tie.people, tie.people[::-1]) for kind in FAMILY} - {tie}
        return max(self.odds.get(rival, PRIOR) for rival in rivals) > max(
            self.odds.get(tie, PRIOR) + STATED_LEAD, CONTRADICTING
        )

    def _is_outranked(self, tie: Claim) -> bool:
        return any(
            r.origin != "quick" and r.type == tie.type and tie.second in (r.source, r.target) for r in self.relations
        )

    def gain(self, tie: Claim) -> float | None:
        implied = self.households.implied_by(tie)
        if not implied:
            return None
        others = (self.odds.get(one, PRIOR) - PRIOR - USUAL for one in implied if one != tie)
        return self.odds[tie] + IMPLIED_SHARE * sum(others)

    def add_other_parents(self, renamed: Collection[str]) -> None:
        """A parent's only spouse is the other parent, unless she is known to have come later, by another name."""
        for marriage in [relation for relation in self.relations if relation.type == "spouse"]:
            for parent, spouse in ((marriage.source, marriage.target), (marriage.target, marriage.source)):
                came_later = spouse in renamed or parent in renamed
                if not came_later and not self.households.has_remarried(parent):
                    for child in self.households.children(parent)[:1]:
                        self.accept(
                            Claim(spouse, "parent", child),
                            (marriage.spans[0], self.grounds.get(child, marriage.spans[0])),
                            "quick",
                        )

    def accept(self, tie: Claim, spans: tuple[Range, ...], origin: Origin, but: Collection[Claim] = ()) -> None:
        for one in self.households.implied_by(tie) or ():
            self.households.add(one)
            if one not in but:
                own = self.cases[one].spans[:2] if one in self.odds and self.odds[one] > SUGGESTED else ()
                links = [self.grounds[person] for person in one.people if person in self.grounds and one != tie]
                reasons = tuple(dict.fromkeys((*spans[:1], *links, *own) if one != tie else spans))
                self.relations.append(_inferred(one, reasons[:REASONS], origin if one == tie else "quick"))
        if tie.type != "spouse":
            self.grounds = dict.fromkeys(tie.people, spans[0]) | self.grounds
