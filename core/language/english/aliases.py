"""Joining the forms of one English name. Mr. and Mrs. Brown stay two people."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from .lexicon import FEMALE_TITLES, MALE_TITLES, RANKS

BEFORE_SURNAMES = RANKS | {"Mr", "Mrs"}
NEAR = 300
SOON = 5000


@dataclass(eq=False)
class Name:
    title: str
    parts: tuple[str, ...]
    forms: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    signs: Counter[str] = field(default_factory=Counter)

    @property
    def count(self) -> int:
        return sum(map(len, self.forms.values()))

    @property
    def sex(self) -> str:
        if self.title:
            return "f" if self.title in FEMALE_TITLES else "m"
        he, she = self.signs["he"], self.signs["she"]
        return "m" if he > she * 1.5 else "f" if she > he * 1.5 else ""

    @cached_property
    def starts(self) -> list[int]:
        return sorted(start for starts in self.forms.values() for start in starts)


def group_names(people: list[Name]) -> list[list[Name]]:
    joiner = _Joiner(people)
    joiner.full_names()
    joiner.given_names()
    joiner.pet_names()
    joiner.surnames()
    joiner.bare_titles()
    groups: dict[Name, list[Name]] = defaultdict(list)
    for name in people:
        groups[joiner.sets[name]].append(name)
    return list(groups.values())


class _Joiner:
    def __init__(self, people: list[Name]) -> None:
        from networkx.utils import UnionFind  # slow to import

        self.people, self.sets = people, UnionFind(people)
        # Mrs. John Brown is not John Brown.
        self.full = [name for name in people if len(name.parts) > 1 and name.title != "Mrs"]
        single = sorted((name for name in people if len(name.parts) == 1), key=lambda name: bool(name.title))
        givens = {name.parts[0] for name in self.full}
        surnames = {name.parts[-1] for name in self.full} - givens
        as_given = Counter(name.parts[0] for name in self.full for _ in range(name.count))
        titled = [name for name in single if name.title in BEFORE_SURNAMES]
        surnames |= {name.parts[0] for name in titled if name.count > as_given[name.parts[0]]}
        self.by_surname = [
            name for name in single if name in titled or (name.parts[0] in surnames and name.title != "Sir")
        ]
        self.by_given = [name for name in single if name not in self.by_surname]
        self.called = [name for name in self.by_given if not name.title]

    def totals(self, names: list[Name]) -> Counter[Name]:
        counts: Counter[Name] = Counter()
        for name in names:
            counts[self.sets[name]] += name.count
        return counts

    def members(self, name: Name) -> list[Name]:
        return [other for other in self.people if self.sets[other] is self.sets[name]]

    def sex(self, name: Name) -> str:
        surest = sorted(self.members(name), key=lambda n: (bool(n.title), n.count), reverse=True)
        return next((n.sex for n in surest if n.sex), "")

    def join_dominant(self, name: Name, others: list[Name], share: float = 0.7) -> None:
        counts = self.totals([other for other in others if other is not name])
        for person, count in counts.most_common(1):
            if count >= counts.total() * share:
                self.sets.union(name, person)

    def full_names(self) -> None:
        first: dict[tuple[str, str], Name] = {}
        for name in self.full:
            self.sets.union(name, first.setdefault((name.parts[0], name.parts[-1]), name))

    def given_names(self) -> None:
        family_from: dict[str, int] = {}
        for name in sorted((n for n in self.people if n.parts), key=lambda n: n.starts[0]):
            family_from.setdefault(name.parts[-1], name.starts[0])
        for name in self.by_given:
            bearers = [n for n in self.full if n.parts[0] == name.parts[0]]
            if name.title in ("Sir", "Lady", "Lord"):
                self.join_dominant(
                    name, [n for n in bearers if n.title == name.title] or [n for n in bearers if not n.title]
                )
            elif name.title:
                self.join_dominant(name, [n for n in self.called if n.parts == name.parts] or bearers)
            else:
                # The first to be introduced keeps the bare name, and a family that arrives much later has no claim.
                early = [
                    n
                    for n in bearers
                    if n.title not in ("Lady", "Lord") and family_from[n.parts[-1]] < name.starts[0] + SOON
                ]
                self.join_dominant(name, sorted(early, key=lambda n: n.starts[0])[:1])

    def pet_names(self) -> None:
        def surnames(name: Name) -> set[str]:
            return {member.parts[-1] for member in self.members(name) if len(member.parts) > 1}

        for name in self.called:
            longer = [n for n in self.called if _is_pet_name(name.parts[0], n.parts[0]) and n.count > name.count]
            if not name.signs["the"]:
                self.join_dominant(name, [n for n in longer if surnames(name) <= surnames(n) or not surnames(name)])

    def surnames(self) -> None:
        as_given = self.totals(self.called)
        for name in sorted(self.by_surname, key=lambda name: not name.title):
            family = [n for n in self.full if n.parts[-1] == name.parts[0]]
            titled = [n for n in self.by_surname if n.parts == name.parts and n.title in MALE_TITLES | RANKS]
            if not name.title:
                self.join_dominant(name, titled or [n for n in family if self.sex(n) != "f"] or family, 0.8)
            elif name.title == "Miss":
                self._eldest_daughter(name, [n for n in family if self.sex(n) != "m" and n.title in ("", "Miss")])
            elif name.title == "Mrs":
                husbands = {n.parts for n in self.full if n.title or self.sex(n) != "f"}
                wives = [
                    n for n in self.people if n.title == "Mrs" and n.parts[1:] == name.parts and n.parts not in husbands
                ]
                self.join_dominant(name, [n for n in wives if n.count * 3 > name.count], 1.0)
            elif name.title not in FEMALE_TITLES and all(n.count <= name.count for n in titled):
                # A father is Mr. Brown, while his son goes by his own name.
                males = [n for n in family if self.sex(n) != "f"]
                men = [n for n in males if as_given[self.sets[n]] * 2 < name.count]
                if any(not n.title for n in males if n not in men):
                    men = [n for n in men if n.title]  # one who is seldom named may be another son
                self.join_dominant(
                    name, [n for n in men if all(m.title in ("", name.title) for m in self.members(n))], 1.0
                )

    def _eldest_daughter(self, name: Name, sisters: list[Name]) -> None:
        """Miss Brown is the eldest; the others are Miss Mary. Of several, it is the one named close to it."""
        closeness: Counter[Name] = Counter()
        for sister in self.totals(sisters):
            members = self.members(sister)
            if sum(member.count for member in members if member.title) < 5:
                starts = [start for member in members for start in member.starts]
                near = sum(bisect_left(name.starts, at + NEAR) > bisect_left(name.starts, at - NEAR) for at in starts)
                closeness[sister] = near * near * 100 // len(starts) + 1
        ranked = closeness.most_common(2)
        if len(ranked) == 1 or (ranked and ranked[0][1] >= ranked[1][1] * 2):
            self.sets.union(name, ranked[0][0])

    def bare_titles(self) -> None:
        for name in self.people:
            if not name.parts:
                self.join_dominant(name, [n for n in self.people if n.title == name.title and n.parts], 0.6)


def _is_pet_name(short: str, name: str) -> bool:
    """A name cut short (Alex), or a piece of it with -y or -ie (Maddie)."""
    if not 3 <= len(short) < len(name):
        return False
    stem = re.sub(r"(.)\1$", r"\1", re.sub("(y|ie)$", "", short.lower()))
    clipped = name.startswith(short) and len(name) - len(short) > 2
    return clipped or (short.endswith(("y", "ie")) and len(stem) > 2 and stem in name.lower())
