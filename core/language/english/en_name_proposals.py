"""Which English names may be one person's. Each rule only proposes, with what it knows for and against."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import log1p

from ..doc import Doc
from ..identity.name_groups import Group, Groups
from ..identity.name_joiner import NameJoiner, Proposal
from ..identity.usage_evidence import Signs
from ..sentences import SPACED
from .en_lexicon import FEMALE_TITLES, RANKS
from .en_married_names import married_names
from .en_mentions import NameUse
from .en_name_parts import MAIDENS_TITLES, givens, in_conflict, settle_parts, surnames, titles
from .en_names import Name, sex_of
from .en_pet_names import pet_likeness

LARGEST_FAMILY = 40  # forms of one surname or given name that are compared, the commonest first
PET_NAMED = 150  # only the commonest given names are searched for pet forms
SELDOM = 0.15
OFTEN = 5
OFTEN_SHARE = 0.06
# In characters.
INTRODUCED_WITHIN = 3000
SAME_PAGE = 1000
SHORT_TITLES = {
    "Dr": "Doctor",
    "Capt": "Captain",
    "Col": "Colonel",
    "Rev": "Reverend",
    "Mme": "Madame",
    "Mlle": "Mademoiselle",
}
COUPLE = re.compile(r"\bMr\.?\sand\sMrs\.?\s(\w+)")
NOBLE = ("Lady", "Lord")
FAMILY_TITLES = frozenset({"Aunt", "Uncle"})


def join_names(doc: Doc[NameUse], names: Sequence[Name]) -> NameJoiner[Name]:
    """The plainest kinds come first, so that the harder ones are weighed between fuller groups."""
    settle_parts(names)
    joiner = NameJoiner(doc, names, SPACED.scale, in_conflict)
    rules = _Rules(doc.text, names, joiner.groups)
    for name, other in rules.spellings():
        joiner.join_spellings(name, other)
    for proposals in (
        rules.fuller_names(),
        rules.given_names(),
        rules.titled_given_names(),
        rules.titled_surnames(),
        rules.surnames(),
        rules.pet_names(),
        rules.bare_titles(),
        joiner.by_company(_company_signs),
        married_names(doc, joiner.groups),
    ):
        for proposal in proposals:
            joiner.decide(proposal)
    return joiner


def _index(names: Iterable[Name], key: Callable[[Name], str]) -> dict[str, list[Name]]:
    found: dict[str, list[Name]] = defaultdict(list)
    for name in names:
        if key(name) and len(found[key(name)]) < LARGEST_FAMILY:
            found[key(name)].append(name)
    return found


class _Rules:
    def __init__(self, text: str, names: Sequence[Name], groups: Groups[Name]) -> None:
        self._couples = Counter(COUPLE.findall(text))
        self._groups = groups
        self._names = sorted(names, key=lambda name: -name.count)
        self._lone = [name for name in self._names if len(name.parts) == 1]
        self._full = [name for name in self._names if len(name.parts) > 1]
        self._by_word = _index(self._lone, lambda name: name.parts[0])
        self._by_given = _index(self._full, lambda name: name.given)
        self._by_last_word = _index(self._full, lambda name: name.parts[-1])

    def spellings(self) -> Iterator[tuple[Name, Name]]:
        """Ben Brown is Mr. Ben Brown and Ben J. Brown, Dr. is Doctor, and Mrs. Ben is Mrs. Ben Brown."""
        first: dict[tuple[str, ...], Name] = {}
        for name in self._names:
            if name.husband:
                key: tuple[str, ...] = ("wife of", name.husband)
            elif len(name.parts) > 1:
                key = ("full", name.parts[0], name.parts[-1])
            else:
                key = (SHORT_TITLES.get(name.title, name.title), *name.parts)
            yield name, first.setdefault(key, name)

    def fuller_names(self) -> Iterator[Proposal[Name]]:
        """Anna Petrovna is Anna Petrovna Orlova, and Mary Jane is Mary Jane Brown."""
        for name in self._full:
            fuller = [other for other in self._by_given[name.given] if other.parts[:-1] == name.parts]
            if fuller and not name.patronymic:
                name.surname = ""
            yield Proposal("given name", name, fuller, partial(_bearer_signs, name, fuller))

    def given_names(self) -> Iterator[Proposal[Name]]:
        for name in self._lone:
            if name.given and name.title in ("", "Sir", "Lady", "Lord"):
                # Lady Ann is not plain Ann.
                bearers = [
                    other for other in self._by_given[name.given] if (other.title in NOBLE) == (name.title in NOBLE)
                ]
                yield Proposal("given name", name, bearers, partial(_bearer_signs, name, bearers))

    def titled_given_names(self) -> Iterator[Proposal[Name]]:
        for name in self._lone:
            if name.given and name.title not in ("", "Sir", "Lady", "Lord"):
                others = [other for other in self._by_word[name.given] if not other.title] or self._by_given[name.given]
                yield Proposal("titled given name", name, others)

    def pet_names(self) -> Iterator[Proposal[Name]]:
        called = [name for name in self._names if name.given and not name.signs["the"]][:PET_NAMED]
        by_given = _index(called, lambda name: name.given)
        for short, bearers in by_given.items():
            longer = [name for given, names in by_given.items() if pet_likeness(short, given) for name in names]
            for name in sorted(bearers, key=lambda name: not name.surname) if longer else ():
                namesakes = [other for other in longer if other.surname == name.surname != ""]
                yield Proposal("pet name", name, namesakes or longer, partial(_pet_signs, name, self._groups[name]))

    def titled_surnames(self) -> Iterator[Proposal[Name]]:
        """Brown may be Mr. Brown or Captain Brown, and Aunt Brown may be Mrs. Brown."""
        for name in sorted(self._lone, key=lambda name: not name.title):
            if name.surname and (name.title in FAMILY_TITLES or name.title not in FEMALE_TITLES):
                others = [other for other in self._by_word[name.surname] if other.title and other is not name]
                if name.title == "Aunt":
                    others = [other for other in others if other.title == "Mrs"]
                else:
                    others = [other for other in others if other.title not in FEMALE_TITLES]
                    others = [other for other in others if not name.title or other.count >= name.count]
                yield Proposal("titled surname", name, others, partial(_title_signs, name))

    def surnames(self) -> Iterator[Proposal[Name]]:
        for name in self._lone:
            if name.surname:
                family = [other for other in self._by_last_word[name.surname] if not other.husband]
                yield Proposal(_surname_kind(name), name, family, partial(self._surname_signs, name, family))

    def bare_titles(self) -> Iterator[Proposal[Name]]:
        bearers = _index(
            (name for name in self._names if name.parts), lambda name: SHORT_TITLES.get(name.title, name.title)
        )
        for name in self._names:
            if not name.parts:
                others = bearers[SHORT_TITLES.get(name.title, name.title)]
                yield Proposal("bare title", name, others, partial(_bare_title_signs, name, others))

    def _lone_givens_of(self, bearer: Group[Name]) -> list[Name]:
        """With those that no full name has claimed."""
        lone = [name for given in givens(bearer) for name in self._by_word[given]]
        return [name for name in lone if name in bearer.names or not surnames(self._groups[name])]

    def _surname_signs(self, name: Name, family: list[Name], bearer: Group[Name], until: int) -> Signs:
        """A father is Mr. Brown while his son is Ben, and a younger sister is Miss Ann Brown and never Miss Brown."""
        by_given = sum(other.count for other in self._lone_givens_of(bearer))
        titled_in_full = sum(other.count for other in bearer.names if other.title == name.title != "" and other.given)
        again_in_full = max(titled_in_full - 1, 0)  # anyone may be introduced so
        own = self._groups[name]
        bare = sum(other.count for other in own.names if not other.title)
        generations = sum(other.signs["generation"] for other in self._by_word[name.surname] if sex_of([other]) != "f")
        fewer, more = sorted((own.narrated, bearer.narrated))
        goes_by_given = by_given / (by_given + own.count)
        return _bearer_signs(name, family, bearer, until) | {
            "goes by given name": goes_by_given,
            "seldom goes by given name": float(goes_by_given < SELDOM),
            "called like a young man": bare / own.count,
            "has a wife": log1p(self._couples[name.surname]) * (name.title == "Mr"),
            "two generations": log1p(generations),
            "titled in full": again_in_full / (again_in_full + own.count),
            "often titled in full": float(titled_in_full >= max(OFTEN, own.count * OFTEN_SHARE)),
            "sex is known": float(bool(sex_of(bearer.names))),
            "uses of another surname form": log1p(sum(o.count for o in bearer.names if o.surname and not o.given)),
            "narrated both ways": _narrated_both_ways(own, bearer) * (1 - bare / own.count),
            "narrated alike": fewer / (more + 1) * (1 - bare / own.count) * (goes_by_given >= SELDOM),
        }


def _surname_kind(name: Name) -> str:
    if name.title in MAIDENS_TITLES:
        return "Miss and surname"
    return "Mrs and surname" if name.title in FEMALE_TITLES else "surname"


def _bearer_signs(name: Name, bearers: list[Name], bearer: Group[Name], until: int) -> Signs:
    """The short form of a name follows soon on the full one, and belongs to whoever bore it first."""
    own = [other for other in bearers if other in bearer.names]
    first = min(other.first for other in own)
    in_full = [use.start for other in own for use in other.uses]
    is_ever_near = any(abs(use.start - start) < SAME_PAGE for start in in_full for use in name.uses)
    return {
        "long known, and never near": log1p(sum(use.start < first for use in name.uses)) * (not is_ever_near),
        "introduced together": float(abs(first - name.first) < INTRODUCED_WITHIN),
        "first bearer": float(first == min(other.first for other in bearers)),
        "share in full": sum(other.count for other in own) / sum(other.count for other in bearers),
        "same title": float(bool(name.title) and name.title in titles(bearer)),
        "another rank": float(bool((titles(bearer) - {name.title}) & (RANKS | {"Sir", "Lady", "Lord"}))),
    }


def _narrated_both_ways(one: Group[Name], other: Group[Name]) -> float:
    """A narrator mostly keeps to one name for a person."""
    return log1p(min(one.narrated, other.narrated) / OFTEN)


def _pet_signs(name: Name, own: Group[Name], bearer: Group[Name], until: int) -> Signs:
    likeness = next(filter(None, (pet_likeness(name.given, given) for given in sorted(givens(bearer)))), "")
    return {
        likeness: 1.0,
        "a noble": float(bool(titles(bearer) & {*NOBLE, "Sir"})),
        "narrated both ways": _narrated_both_ways(own, bearer),
        "same surname": float(name.surname in surnames(bearer)),
    }


def _title_signs(name: Name, bearer: Group[Name], until: int) -> Signs:
    """A slip of a title is rare, and a second title that is often used is a second man."""
    has_another = bool(name.title) and name.title not in FAMILY_TITLES
    return {"two titles": float(has_another), "uses of the second title": log1p(name.count) * has_another}


def _bare_title_signs(name: Name, bearers: list[Name], bearer: Group[Name], until: int) -> Signs:
    own = sum(other.count for other in bearers if other in bearer.names)
    share = own / sum(other.count for other in bearers)
    return {"share of the title": share, "outnumbers the titled name": log1p(name.count / own)}


def _company_signs(one: Group[Name], other: Group[Name]) -> Signs:
    """A given name and a surname make one whole name."""
    halves = {(bool(givens(group)), bool(surnames(group))) for group in (one, other)}
    return {
        "two halves": float(halves == {(True, False), (False, True)}),
        "one is whole": float((True, True) in halves),
        "same sex": float(sex_of(one.names) == sex_of(other.names) != ""),
    }
