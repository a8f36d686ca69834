"""The surname, given name and title in a Japanese name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..words import Word
from .ja_candidates import HIRAGANA, NAME_DIVIDER, Candidate
from .ja_lexicon import KANJI_ADVERBS, ROLE_ENDING, ROLES, TITLES
from .ja_mentions import Phrase
from .ja_words import NAME_TAGS

PROPER_TAGS = NAME_TAGS | {"place", "proper"}
# In uses.
WELL_KNOWN = 10
STRAY = 2
TITLE_ENDING = re.compile(f"(?:{'|'.join(sorted(TITLES, key=len, reverse=True))})$")


@dataclass(eq=False)
class NameParts:
    candidate: Candidate
    surname: str = ""
    given: str = ""
    title: str = ""

    @property
    def uses(self) -> list[Phrase]:
        return self.candidate.phrases

    @property
    def is_full(self) -> bool:
        return bool(self.surname and self.given)


def names_of(people: list[Candidate]) -> list[NameParts]:
    cores = {person.core: person for person in people}
    names = [_parse(person, cores) for person in people]
    _settle_halves(names)
    return names


def formal_name(group: Sequence[NameParts]) -> str:
    """The full name, or failing that anything but a bare title."""
    full = [n for n in group if n.is_full and len(n.candidate.core) <= len(n.surname + n.given) + 1]
    full = [n for n in full if n.candidate.count > 1 or _opens_like_a_name(n.candidate)]
    full = [n for n in full if n.surname[-1] not in "父母妻娘"]  # 実母春子 is no full name
    named = [n for n in group if n.surname or n.given]
    named = [n for n in named if n.candidate.count > 1 or n.candidate.words[0].tag in NAME_TAGS]
    commonest = max(group, key=lambda name: name.candidate.count)
    choices = full or ([] if commonest in named else named)
    return max(choices, key=lambda name: name.candidate.count).candidate.core if choices else ""


def _opens_like_a_name(full: Candidate) -> bool:
    return full.words[0].tag in NAME_TAGS | {"place"} or bool(NAME_DIVIDER.search(full.core))


def _parse(person: Candidate, cores: dict[str, Candidate]) -> NameParts:
    if person.stem in ROLES:
        return NameParts(person, title=person.stem)
    words = person.words
    title = ""
    last = person.words[-1]
    if (
        len(words) > 1
        and last.tag not in NAME_TAGS
        and (last.surface in ROLES | TITLES or ROLE_ENDING.search(last.surface))
    ):
        # The name is the part before the rank, however many words the rank has.
        tagged = next(at for at, word in enumerate(words) if word.tag not in PROPER_TAGS or word is last)
        known = [at for at in range(1, len(words)) if _is_name(cores.get(_text(words[:at])))]
        if not (size := max([tagged, *known])):
            return NameParts(person)
        words = words[:size]
        title = found[0] if (found := TITLE_ENDING.search(last.surface)) else last.surface
    text = _text(words)
    first, *rest = NAME_DIVIDER.split(text)
    if rest:
        return NameParts(person, rest[-1], first, title)
    if at := _surname_length(words, cores):
        if text[:at] in KANJI_ADVERBS:
            return NameParts(person, given=text[at:], title=title)
        if _is_given(cores.get(text[:at])) and words[-1].tag == "given" and person.count <= STRAY:  # 太郎花子 are two
            return NameParts(person)
        return NameParts(person, text[:at], text[at:], title)
    if len(words) > 1 and words[0].tag == "surname" and _is_name(cores.get(words[0].surface)) and person.count <= STRAY:
        return NameParts(person, surname=words[0].surface, title=_text(words[1:]) + title)  # a rank that we do not know
    if len(words) == 1 and words[0].tag in ("surname", "place"):
        return NameParts(person, surname=text, title=title)
    if title and words[-1].tag != "given" and not text.startswith("お"):
        return NameParts(person, surname=text, title=title)
    if person.is_role and not title:
        is_surname = text.endswith("屋") and any(core.startswith(text) and not cores[core].is_role for core in cores)
        return NameParts(person, surname=text if is_surname else "")
    return NameParts(person, given=text, title=title)


def _text(words: list[Word]) -> str:
    return "".join(word.surface for word in words)


def _surname_length(words: list[Word], cores: dict[str, Candidate]) -> int:
    text = _text(words)
    for at in range(1, len(words)):
        head = _text(words[:at])
        tail = _text(words[at:])
        known = _is_name(cores.get(tail)) or f"{tail}子" in cores
        if HIRAGANA.fullmatch(head) or head == "御" or (HIRAGANA.fullmatch(tail) and not known):
            continue
        family = words[at - 1].tag in ("surname", "place") or _is_name(cores.get(head))
        if (known and (family or (len(head) > 1 and len(tail) > 1))) or (
            family and len(head) > 1 and words[at].tag in NAME_TAGS
        ):
            return len(head)
    # The dictionary has the famous as one word.
    if len(words) == 1 and words[0].tag == "person":
        return next((at for at in range(1, len(text) - 1) if _is_name(cores.get(text[at:]))), 0)
    return 0


def _is_name(candidate: Candidate | None) -> bool:
    """A word in 屋 may be a trade or a surname."""
    return (
        candidate is not None and len(candidate.core) > 1 and (not candidate.is_role or candidate.core.endswith("屋"))
    )


def _is_given(candidate: Candidate | None) -> bool:
    return candidate is not None and candidate.count >= WELL_KNOWN and candidate.words[-1].tag == "given"


def _settle_halves(names: list[NameParts]) -> None:
    """A full name shows which half a lone name is, better than the dictionary does."""
    surnames = {name.surname for name in names if name.is_full}
    givens = {name.given for name in names if name.is_full}
    givens |= {root(name.given) for name in names if name.given.startswith("お")}
    surnames |= {name.surname for name in names if name.title} - givens
    for name in names:
        lone = "" if name.is_full else name.surname or name.given
        if lone and (lone in surnames) != (lone in givens):
            name.surname, name.given = (lone, "") if lone in surnames else ("", lone)


def root(given: str) -> str:
    """お春, 春子 and 春 share one."""
    return given.removeprefix("お").removesuffix("子") or given
