"""One English name, with every use of it and the signs of what it names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...base.kinship import Sex
from ..doc import Doc
from .en_lexicon import ACTS, BEFORE_PLACES, FEMALE_TITLES, MALE_TITLES, PAST, RANKS
from .en_mentions import OWNS_NOTHING, NameUse
from .en_pet_names import RUSSIAN_SHORT_FORMS

NEXT_PRONOUN = re.compile(
    rf"[^.A-Z]*?(?:\. (?:(He|His)|She|Her)|\b(?:(he|his|himself)|she|herself|her(?!{OWNS_NOTHING.pattern})))\b"
)
PATRONYMIC = re.compile("(?:[oe]v|y)it?ch$|(?:[oe]v|it?ch)na$")
GENERATION_BEFORE = re.compile(r"\b(?:old|young|elder|younger|late) $", re.I)
GENERATION_AFTER = re.compile(r",? (?:senior|junior|the elder|the younger)\b")
# Characters around a name, in which signs are sought.
SIGNS_BEFORE = 16
SIGNS_AFTER = 120
# Votes for a sex, where a pronoun after the name is one.
SUBJECT_VOTES = 2
RANK_VOTES = 6
FINAL_A_VOTES = 3
# The winner needs this many times the other's votes, and this many more.
WINNING_RATIO = 1.5
WINNING_MARGIN = 2


@dataclass(eq=False)
class Name:
    title: str
    parts: tuple[str, ...]
    uses: list[NameUse] = field(default_factory=list)
    signs: Counter[str] = field(default_factory=Counter)
    given: str = ""  # this and the next are set once all names are known
    surname: str = ""
    husband: str = ""  # his given name, if she goes by it: Mrs. Ben Brown

    @property
    def count(self) -> int:
        return len(self.uses)

    @property
    def first(self) -> int:
        return self.uses[0].start

    @property
    def titled_sex(self) -> Sex:
        if self.title in FEMALE_TITLES:
            return "f"
        if self.title in MALE_TITLES:
            return "m"
        if self.patronymic:
            return "f" if self.patronymic.endswith("a") else "m"
        return ""

    @property
    def patronymic(self) -> str:
        return next((part for part in self.parts[1:2] if PATRONYMIC.search(part)), "")


def collect_names(doc: Doc[NameUse]) -> list[Name]:
    names: dict[tuple[str, tuple[str, ...]], Name] = {}
    for use in doc.mentions:
        key = (use.title, use.parts)
        if key not in names:
            names[key] = Name(use.title, use.parts)
        name = names[key]
        name.uses.append(use)
        before = doc.text[max(use.start - SIGNS_BEFORE, 0) : use.start]
        after = doc.text[use.end : use.end + SIGNS_AFTER]
        _note_signs(name.signs, use, before, after)
    return list(names.values())


def sex_of(names: Sequence[Name]) -> Sex:
    """By a title, or else by the pronouns that follow, or else by a rank."""
    if titled := [name for name in names if name.titled_sex]:
        return max(titled, key=lambda name: name.count).titled_sex
    he = sum(name.signs["he"] for name in names)
    she = sum(name.signs["she"] for name in names)
    he += RANK_VOTES * any(name.title in RANKS for name in names)
    she += FINAL_A_VOTES * any(_sounds_female(name.parts[0]) for name in names if name.parts and not name.title)
    if he > she * WINNING_RATIO + WINNING_MARGIN:
        return "m"
    return "f" if she > he * WINNING_RATIO + WINNING_MARGIN else ""


def _sounds_female(word: str) -> bool:
    """A Russian man's short name ends in -a too."""
    return word.endswith("a") and word.lower() not in RUSSIAN_SHORT_FORMS


def _note_signs(signs: Counter[str], use: NameUse, before: str, after: str) -> None:
    previous = re.findall(r"([A-Za-z]+) (?:the )?$", before)
    following = re.findall(r"^ ([a-z]+)", after)
    signs["acts"] += bool(ACTS.intersection(previous + following))
    signs["does"] += any(word.endswith("ed") or word in PAST for word in following)
    signs["owns"] += after[:2] in ("'s", "’s")
    signs["place"] += bool(BEFORE_PLACES.intersection(previous)) and after[:1] not in "'’"
    signs["generation"] += bool(GENERATION_BEFORE.search(before) or GENERATION_AFTER.match(after))
    signs["the"] += before.lower().endswith("the ")
    signs["dear"] += bool(re.search(r"\b(?:[Dd]ear|[Pp]oor|sister|brother|son|daughter|cousin),? $", before))
    if pronoun := NEXT_PRONOUN.match(after):
        signs["he" if pronoun[1] or pronoun[2] else "she"] += SUBJECT_VOTES if use.subject else 1
