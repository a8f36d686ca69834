"""Joining the forms of one English name. Mr. and Mrs. Brown stay two people."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from nicknames import NickNamer

from ...base.kinship import Sex
from .en_lexicon import FEMALE_TITLES, RANKS
from .en_names import Name, sex_of

BEFORE_SURNAMES = RANKS | {"Mr", "Mrs"}
BEFORE_GIVEN_NAMES = ("Sir", "Lady", "Lord")
NEAR = 300  # characters, as is the next
SOON = 5000
TOGETHER = 0.05  # of the rarer name's sentences; one person's two names share fewer
LARGEST_FAMILY = 40  # forms of one surname or given name that are compared, the commonest first
PET_NAMED = 150  # only the commonest given names are searched for pet forms
# The share of the mentions that one bearer must have for a shorter name to be theirs.
DOMINANT = 0.7
DOMINANT_FOR_SURNAME = 0.8
DOMINANT_FOR_TITLE = 0.6
# A name with no more mentions than this is too rare for the rule.
RARE_FULL_NAME = 4
RARE_WIFE = 3
RARE_UNKNOWN_SEX = 5
OWN_TITLE_USES = 5  # a sister so often called Miss Ann is not the eldest
CLOSENESS_SCALE = 100  # closeness is kept in whole numbers
SHORTEST_PET_NAME = 3  # letters
MOST_NICKNAMES = 3  # a pet name with more of its own is a name itself


def group_names(people: list[Name]) -> list[list[Name]]:
    joiner = _EnglishNameJoiner(people)
    joiner.full_names()
    joiner.given_names()
    joiner.pet_names()
    joiner.surnames()
    joiner.bare_titles()
    return list({id(group): group for group in joiner.groups.values()}.values())


def _index(names: Iterable[Name], key: Callable[[Name], str]) -> dict[str, list[Name]]:
    found: dict[str, list[Name]] = defaultdict(list)
    for name in sorted(names, key=lambda name: -name.count):
        if len(found[key(name)]) < LARGEST_FAMILY:
            found[key(name)].append(name)
    return found


class _EnglishNameJoiner:
    def __init__(self, people: list[Name]) -> None:
        self.people = people
        self.groups = {name: [name] for name in people}
        self.alike = _index((n for n in people if n.parts and n.title != "Mrs"), lambda name: name.parts[0])
        long = [name for name in people if len(name.parts) > 1]
        self.wives = {name for name in long if name.title == "Mrs" and sex_of(self.alike[name.parts[0]]) != "f"}
        self.full = [name for name in long if name not in self.wives]
        self.by_given = _index(self.full, lambda name: name.parts[0])
        self.by_surname = _index(self.full, lambda name: name.parts[-1])
        self.single = sorted((name for name in people if len(name.parts) == 1), key=lambda name: bool(name.title))
        self.lone = _index(self.single, lambda name: name.parts[0])
        self.known_surnames = {part for part in list(self.lone) if self._is_surname(part)}

    def _is_surname(self, part: str) -> bool:
        as_given, as_last = (sum(name.count for name in index[part]) for index in (self.by_given, self.by_surname))
        titled = sum(name.count for name in self.lone[part] if name.title in BEFORE_SURNAMES)
        return as_last + titled > as_given * 2 or (titled > as_given and bool(as_last))

    def count(self, name: Name, bare_given: bool = False) -> int:
        group = self.groups[name]
        return sum(n.count for n in group if not bare_given or (not n.title and self.is_given(n)))

    def is_given(self, name: Name) -> bool:
        return len(name.parts) == 1 and (name.title == "Sir" or name.parts[0] not in self.known_surnames)

    def sex(self, name: Name) -> Sex:
        """A given name has the same sex, whoever bears it."""
        namesakes = self.alike[name.parts[0]] if len(name.parts) > 1 and name not in self.wives else []
        return sex_of(self.groups[name]) or sex_of(namesakes)

    def are_two(self, name: Name, other: Name) -> bool:
        mine, theirs = (set().union(*(n.sentences for n in self.groups[one])) for one in (name, other))
        return len(mine & theirs) > max(2, min(len(mine), len(theirs)) * TOGETHER)

    def join(self, name: Name, other: Name) -> None:
        mine = self.groups[name]
        theirs = self.groups[other]
        if mine is not theirs and {self.sex(name), self.sex(other)} != {"f", "m"}:
            self.groups |= dict.fromkeys(mine + theirs, mine + theirs)

    def persons(self, names: Iterable[Name]) -> Counter[Name]:
        counts: Counter[Name] = Counter()
        for name in names:
            counts[self.groups[name][0]] += name.count
        return counts

    def join_dominant(self, name: Name, others: Iterable[Name], share: float = DOMINANT) -> None:
        counts = self.persons(other for other in others if other is not name)
        for person, count in counts.most_common(1):
            if count >= counts.total() * share:
                self.join(name, person)

    def full_names(self) -> None:
        first: dict[tuple[str, str], Name] = {}
        for name in self.full:
            self.join(name, first.setdefault((name.parts[0], name.parts[-1]), name))
        wives = _index(self.wives, lambda name: name.parts[0])
        for name in self.single:
            if name.title == "Mrs" and self.is_given(name):
                self.join_dominant(name, wives[name.parts[0]])

    def given_names(self) -> None:
        family_from: dict[str, int] = {}
        for name in sorted((n for n in self.people if n.parts), key=lambda n: n.first):
            family_from.setdefault(name.parts[-1], name.first)
        for name in (name for name in self.single if self.is_given(name) and name.title != "Mrs"):
            bearers = self.by_given[name.parts[0]]
            if name.title in BEFORE_GIVEN_NAMES:
                same_title = [n for n in bearers if n.title == name.title]
                self.join_dominant(name, same_title or [n for n in bearers if not n.title])
            elif name.title:
                self.join_dominant(name, [n for n in self.lone[name.parts[0]] if not n.title] or bearers)
            else:
                # The first to be introduced keeps the bare name, and a family that arrives much later has no claim.
                plain = [n for n in bearers if n.title not in ("Lady", "Lord")]
                early = [n for n in plain if family_from[n.parts[-1]] < name.first + SOON]
                early = [n for n in plain if _uses_near(n, name, SOON) * 2 > n.count > RARE_FULL_NAME] or early
                self.join_dominant(name, sorted(early, key=lambda n: n.first)[:1])

    def pet_names(self) -> None:
        def surnames(name: Name) -> set[str]:
            return {member.parts[-1] for member in self.groups[name] if len(member.parts) > 1}

        called = [n for n in self.people if n.parts and not n.title and (len(n.parts) > 1 or self.is_given(n))]
        called = sorted(called, key=lambda name: -name.count)[:PET_NAMED]
        for name in (name for name in called if len(name.parts) == 1 and not name.signs["the"]):
            longer = [n for n in called if _is_pet_name(name.parts[0], n.parts[0])]
            longer = [n for n in longer if not surnames(name) or not surnames(n) or surnames(name) & surnames(n)]
            self.join_dominant(name, [n for n in longer if not self.are_two(name, n)])

    def surnames(self) -> None:
        for name in reversed([name for name in self.single if not self.is_given(name)]):  # titled ones first
            family = self.by_surname[name.parts[0]]
            lone = self.lone[name.parts[0]]
            men = [n for n in family if self.sex(n) != "f"]
            if name.title in ("Aunt", "Uncle"):
                self.join_dominant(name, [n for n in lone if n.title == ("Mrs" if name.title == "Aunt" else "Mr")])
            elif not name.title:
                titled = [n for n in lone if n.title and n.title not in FEMALE_TITLES]
                self.join_dominant(name, titled or men or family, DOMINANT_FOR_SURNAME)
            elif name.title == "Miss":
                sexes = ("f", "") if name.count > 2 else ("f",)
                self._eldest_daughter(name, [n for n in family if self.sex(n) in sexes and n.title in ("", "Miss")])
            elif name.title in FEMALE_TITLES:
                self.join_dominant(name, [n for n in family if n.title == name.title and not self.are_two(name, n)], 1)
            else:
                self._head_of_family(name, men, lone)

    def _head_of_family(self, name: Name, men: list[Name], lone: list[Name]) -> None:
        """A father is Mr. Brown, while his son goes by his own name, or as Mr. Ben Brown."""
        free = [n for n in men if self.count(n, bare_given=True) * 2 < name.count and not self.are_two(name, n)]
        # Only a younger son's wife needs his given name, and a name of unknown sex may be Miss Brown's.
        younger = {
            self.groups[n][0]
            for n in men
            if any(wife.parts == n.parts and wife.count > RARE_WIFE for wife in self.wives)
        }
        has_daughter = any(n.title == "Miss" for n in lone)
        free = [
            n
            for n in free
            if self.groups[n][0] not in younger and (self.sex(n) or n.count > RARE_UNKNOWN_SEX or not has_daughter)
        ]
        # Father and son are both Mr., but are seldom both Captain.
        fitting = [n for n in (men if name.title in RANKS else free) if n.title == name.title]
        if not fitting and all(n.count <= name.count for n in lone if n.title and n.title not in FEMALE_TITLES):
            # Beside a son who is often named, one who is seldom named may be another son.
            if not any(not n.title and self.count(n, bare_given=True) * 2 >= name.count for n in men):
                fitting = [n for n in free if all(m.title in ("", name.title) for m in self.groups[n])]
        self.join_dominant(name, fitting, 1.0)

    def _eldest_daughter(self, name: Name, sisters: list[Name]) -> None:
        """Miss Brown is the eldest; the others are Miss Ann. Of several, it is the one named close to it."""
        closeness: Counter[Name] = Counter()
        persons = self.persons(sisters)
        for sister in persons:
            members = self.groups[sister]
            if len(persons) == 1 or sum(member.count for member in members if member.title) < OWN_TITLE_USES:
                near = sum(_uses_near(member, name, NEAR) for member in members)
                closeness[sister] = near * near * CLOSENESS_SCALE // self.count(sister) + 1
        ranked = closeness.most_common(2)
        if len(ranked) == 1 or (ranked and ranked[0][1] >= ranked[1][1] * 2):
            self.join(name, ranked[0][0])

    def bare_titles(self) -> None:
        bearers = _index((name for name in self.people if name.parts), lambda name: name.title)
        for name in self.people:
            if not name.parts:
                self.join_dominant(name, bearers[name.title], DOMINANT_FOR_TITLE)


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


def _uses_near(name: Name, other: Name, reach: int) -> int:
    starts = [use.start for use in other.uses]
    return sum(bisect_left(starts, use.start + reach) > bisect_left(starts, use.start - reach) for use in name.uses)


def _is_pet_name(short: str, name: str) -> bool:
    """A name cut short (Alex), a piece of it with -y or -ie (Maddie), or one that custom gives it (Peggy)."""
    if not SHORTEST_PET_NAME <= len(short) < len(name):
        return False
    stem = re.sub(r"(.)\1$", r"\1", re.sub("(y|ie)$", "", short.lower()))
    if name.startswith((short, short.replace("oo", "ou"))) and len(name) - len(short) > 2:
        return True
    if short.endswith(("y", "ie")) and len(stem) > 2 and stem in name.lower() and len(name) - len(short) > 1:
        return True
    is_a_name_itself = len(_nicknames().nicknames_of(short)) > MOST_NICKNAMES
    return not is_a_name_itself and not _nicknames().nicknames_of(name).isdisjoint((short.lower(), stem))
