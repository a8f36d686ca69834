"""Which word of an English name is the given name and which the surname, and when two names cannot be one person's."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..identity.name_groups import Group
from ..identity.name_joiner import MARRIED_NAME
from .en_lexicon import RANKS
from .en_names import Name, sex_of
from .en_pet_names import pet_likeness

BEFORE_SURNAMES = RANKS | {"Mr", "Mrs"}
WIVES_TITLES = frozenset({"Mrs", "Madame", "Mme", "Frau", "Signora"})
MAIDENS_TITLES = frozenset({"Miss", "Mlle", "Mademoiselle", "Fräulein", "Signorina"})
GIVEN_NAME_LEAD = 2  # a word's uses as a first word count this many times its uses as a last


def settle_parts(names: Sequence[Name]) -> None:
    """A lone word is what the book's full names and titles show it to be."""
    by_first_word: dict[str, list[Name]] = defaultdict(list)
    for name in names:
        if name.parts and name.title != "Mrs":
            by_first_word[name.parts[0]].append(name)
    for name in (name for name in names if len(name.parts) > 1):
        if name.title == "Mrs" and sex_of(by_first_word[name.parts[0]]) != "f":
            name.husband = name.parts[0]
        else:
            name.given = name.parts[0]
        name.surname = "" if name.parts[-1] == name.patronymic else name.parts[-1]
    surnames = _surnames(names)
    for name in (name for name in names if len(name.parts) == 1):
        (word,) = name.parts
        if word in surnames and name.title != "Sir":
            name.surname = word
        elif name.title == "Mrs" and sex_of(by_first_word[word]) != "f":
            name.husband = word
        else:
            name.given = word


def _surnames(names: Sequence[Name]) -> set[str]:
    as_given: Counter[str] = Counter()
    as_last: Counter[str] = Counter()
    titled: Counter[str] = Counter()
    bare: Counter[str] = Counter()
    for name in (name for name in names if name.parts):
        if len(name.parts) > 1:
            as_given[name.given] += name.count
            as_last[name.parts[-1]] += name.count
        elif name.title in BEFORE_SURNAMES:
            titled[name.parts[0]] += name.count
        elif not name.title:
            bare[name.parts[0]] += name.count

    def is_surname(word: str) -> bool:
        if as_last[word] + titled[word] > as_given[word] * GIVEN_NAME_LEAD:
            return True
        if titled[word] > as_given[word] and as_last[word]:
            return True
        return not as_given[word] and not bare[word]  # Miss Brown, where nobody is plain Brown

    return {name.parts[-1] for name in names if name.parts and is_surname(name.parts[-1])}


def givens(group: Group[Name]) -> set[str]:
    return {name.given for name in group.names if len(name.given) > 1}


def surnames(group: Group[Name]) -> set[str]:
    return {name.surname for name in group.names if name.surname}


def titles(group: Group[Name]) -> set[str]:
    return {name.title for name in group.names if name.title}


def is_wife(group: Group[Name]) -> bool:
    return any(name.title in WIVES_TITLES or (name.title == "Lady" and name.surname) for name in group.names)


def in_conflict(kind: str, one: Group[Name], other: Group[Name]) -> bool:
    if {sex_of(one.names), sex_of(other.names)} == {"f", "m"}:
        return True
    if _differ({name.patronymic for name in one.names}, {name.patronymic for name in other.names}):
        return True
    if _differ({name.husband for name in one.names}, {name.husband for name in other.names}):
        return True
    if _differ(givens(one), givens(other)) and not _may_be_short_for(givens(one), givens(other)):
        return True
    if kind == MARRIED_NAME:  # Miss Brown is Mrs. Brown's daughter
        return any(name.title in MAIDENS_TITLES and name.surname in surnames(one) for name in other.names)
    if kind != "spelling" and (is_wife(one) or is_wife(other)) and (titles(one) | titles(other)) & MAIDENS_TITLES:
        return True
    both = titles(one) | titles(other)
    if kind == "surname" and "Mr" in both and both & {"Sir", "Lord"}:
        return True
    return _differ(surnames(one), surnames(other))


def _differ(words: set[str], others: set[str]) -> bool:
    words = words - {""}
    others = others - {""}
    return bool(words and others) and words.isdisjoint(others)


def _may_be_short_for(words: set[str], others: set[str]) -> bool:
    return any(pet_likeness(word, other) or pet_likeness(other, word) for word in words for other in others)
