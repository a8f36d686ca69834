"""How likely each close tie is, from all the clues to it that the reader has passed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import log, log1p
from typing import NamedTuple

from ...base.book import Range
from ...base.facts import FamilyClue
from ...base.kinship import Kin, Sex, kin_with_role
from ...base.story_graph import Entity

# Log odds: a logistic regression on model-labelled ties among the characters of the tuning books.
PRIOR = -3.2
WEIGHTS = {
    "near": 1.7,  # named around a kin word of the other's
    "near, both ways": 1.3,
    "apposition": 2.2,  # her sister Ann
    "called": 1.2,  # addressed as Mamma
    "tagged": 0.4,  # …, said her mother
    "implied": 5.0,  # the narrator's bare 母
    "couple": 6.5,  # Mr. and Mrs. Brown
    "elder": 5.3,  # Mr. Brown and Miss Brown, as parent and child
    "juniors": 3.8,
    "namesake": 2.8,
    "paired": 1.6,  # Ann and Ben
    "otherwise": -1.2,  # clues to another tie between the two
}
BY_CHANCE = ("near", "called", "tagged")
WORDED = (*BY_CHANCE, "apposition")
WELL_WORDED = 2.0
CHANCE = 0.6  # below 1, since family is also company
LEAST_CHANCE = 0.2  # so that one stray clue proves nothing
NEIGHBOURS = 3  # mentions on each side
REASONS = 6


class Claim(NamedTuple):
    """`first` is the spouse, parent or sibling of `second`."""

    first: str
    type: str
    second: str

    @property
    def people(self) -> tuple[str, str]:
        return self.first, self.second


@dataclass
class Case:
    signs: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    reasons: list[tuple[float, Range]] = field(default_factory=list)

    @property
    def odds(self) -> float:
        return PRIOR + sum(WEIGHTS[sign] * log1p(amount) for sign, amount in self.signs.items())

    @property
    def is_worded(self) -> bool:
        """Whether kin words speak for the tie, and not names alone."""
        return sum(self.signs.get(sign, 0.0) for sign in WORDED) >= WELL_WORDED

    @property
    def spans(self) -> tuple[Range, ...]:
        """The most telling first."""
        return tuple(dict.fromkeys(span for _, span in sorted(self.reasons, key=lambda r: -r[0])))[:REASONS]


def claim(first: str, place: str, second: str) -> Claim:
    if place == "child":
        return Claim(second, "parent", first)
    return Claim(first, place, second) if place == "parent" or first < second else Claim(second, place, first)


def weigh(clues: Iterable[FamilyClue], owners: Mapping[str, Entity]) -> dict[Claim, Case]:
    votes: dict[tuple[str, str, Kin, str], list[FamilyClue]] = defaultdict(list)  # by sign, and who may be what to whom
    uses: dict[tuple[str, Kin, str], float] = defaultdict(float)  # of each owner's kin word
    for clue in clues:
        person = owners.get(clue.source)
        owner = owners.get(clue.target)
        kin = kin_with_role(clue.role)
        if person and owner and kin and person is not owner and {person.sex, kin.sex} != {"f", "m"}:
            kin = Kin("step" if kin.qualifier == "step" else kin.place, kin.sex)
            votes[clue.sign, person.id, kin, owner.id].append(clue)
            uses[clue.sign, kin, owner.id] += clue.weight
    company = _Company(owners.values())
    cases: dict[Claim, Case] = defaultdict(Case)
    ways: dict[Claim, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for (sign, person_id, kin, owner_id), own in votes.items():
        amount = sum(clue.weight for clue in own)
        if sign in BY_CHANCE:
            # Only what exceeds chance counts: a heroine is near every kin word.
            chance = uses[sign, kin, owner_id] * company.share(person_id, owner_id, kin.sex) * CHANCE + LEAST_CHANCE
            amount = amount * log(amount / chance) - amount + chance if amount > chance else 0
        which = claim(person_id, kin.place, owner_id)
        cases[which].signs[sign] += amount
        cases[which].reasons += [(WEIGHTS[sign] * clue.weight, (clue.start, clue.end)) for clue in own]
        ways[which][owner_id] += amount if sign in BY_CHANCE else 0
    return _set_against_each_other(cases, ways)


class _Company:
    """Who is named around each person's mentions anyway."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self.people = {entity.id: entity for entity in entities}
        order = sorted((start, entity.id) for entity in self.people.values() for start, _ in entity.spans)
        self.near: dict[str, Counter[str]] = defaultdict(Counter)
        for step in range(1, NEIGHBOURS + 1):
            for (_, one), (_, other) in zip(order, order[step:], strict=False):
                if one != other:
                    self.near[one][other] += 1
                    self.near[other][one] += 1
        self._totals: dict[tuple[str, Sex], int] = {}

    def share(self, person: str, owner: str, sex: Sex) -> float:
        if (owner, sex) not in self._totals:
            fitting = (
                count for other, count in self.near[owner].items() if self.people[other].sex in (sex, "") or not sex
            )
            self._totals[owner, sex] = sum(fitting) + 1
        return self.near[owner][person] / self._totals[owner, sex]


def _set_against_each_other(cases: dict[Claim, Case], ways: dict[Claim, dict[str, float]]) -> dict[Claim, Case]:
    worded = {which: sum(case.signs[sign] for sign in WORDED) for which, case in cases.items()}
    between: dict[frozenset[str], float] = defaultdict(float)
    for which, amount in worded.items():
        between[frozenset(which.people)] += amount
    for which, case in cases.items():
        case.signs["otherwise"] = (between[frozenset(which.people)] - worded[which]) / (worded[which] + 1)
        case.signs["near, both ways"] = min(ways[which][which.first], ways[which][which.second])
    return {which: case for which, case in cases.items() if which.type in ("spouse", "parent", "sibling")}
