"""One English name, with every use of it and the signs of what it names."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from ...base.kinship import Sex
from ..doc import Doc
from .en_lexicon import ACTS, BEFORE_PLACES, FEMALE_TITLES, MALE_TITLES, PAST, RANKS
from .en_mentions import OWNS_NOTHING, NameUse

NEXT_PRONOUN = re.compile(
    rf"[^.A-Z]*?(?:\. (?:(He|His)|She|Her)|\b(?:(he|his|himself)|she|herself|her(?!{OWNS_NOTHING.pattern})))\b"
)


@dataclass(eq=False)
class Name:
    title: str
    parts: tuple[str, ...]
    uses: list[NameUse] = field(default_factory=list)
    signs: Counter[str] = field(default_factory=Counter)
    sentences: set[tuple[int, bool]] = field(default_factory=set)  # and whether in a speech

    @property
    def count(self) -> int:
        return len(self.uses)

    @property
    def first(self) -> int:
        return self.uses[0].start

    @property
    def titled_sex(self) -> Sex:
        return "f" if self.title in FEMALE_TITLES else "m" if self.title in MALE_TITLES else ""


def collect_names(doc: Doc[NameUse]) -> list[Name]:
    names: dict[tuple[str, tuple[str, ...]], Name] = {}
    for use in doc.mentions:
        name = names.get((use.title, use.parts)) or names.setdefault((use.title, use.parts), Name(use.title, use.parts))
        name.uses.append(use)
        name.sentences.add((bisect_right(doc.sentence_starts, use.start), use.spoken))
        _note_signs(name.signs, use, doc.text[max(use.start - 16, 0) : use.start], doc.text[use.end : use.end + 120])
    return list(names.values())


def sex_of(names: list[Name]) -> Sex:
    """By a title, or else by the pronouns that follow, or else by a rank."""
    if titled := [name for name in names if name.titled_sex]:
        return max(titled, key=lambda name: name.count).titled_sex
    he, she = (sum(name.signs[pronoun] for name in names) for pronoun in ("he", "she"))
    he += 6 * any(name.title in RANKS for name in names)
    she += 3 * any(name.parts[0].endswith("a") for name in names if name.parts and not name.title)
    return "m" if he > she * 1.5 + 2 else "f" if she > he * 1.5 + 2 else ""


def _note_signs(signs: Counter[str], use: NameUse, before: str, after: str) -> None:
    previous = re.findall(r"([A-Za-z]+) (?:the )?$", before)
    following = re.findall(r"^ ([a-z]+)", after)
    signs["acts"] += bool(ACTS.intersection(previous + following))
    signs["does"] += any(word.endswith("ed") or word in PAST for word in following)
    signs["owns"] += after[:2] in ("'s", "’s")
    signs["place"] += bool(BEFORE_PLACES.intersection(previous)) and after[:1] not in "'’"
    signs["the"] += before.lower().endswith("the ")
    signs["dear"] += bool(re.search(r"\b(?:[Dd]ear|[Pp]oor|sister|brother|son|daughter|cousin),? $", before))
    if pronoun := NEXT_PRONOUN.match(after):
        signs["he" if pronoun[1] or pronoun[2] else "she"] += 2 if use.subject else 1
