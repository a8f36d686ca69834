"""Which phrases are people, judged by how the whole book uses each one."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from ..words import Word
from .ja_lexicon import (
    ANIMAL_READINGS,
    ANIMALS,
    FIRST_PERSON,
    KIN,
    NOT_PEOPLE,
    PLACE_ENDING,
    POLITE_ONLY,
    ROLE_ENDING,
    ROLES,
    VAGUE,
)
from .ja_mentions import KANJI, KATAKANA, Phrase, unprefixed
from .ja_numerals import NUMERAL
from .ja_words import INITIAL, NAME_TAGS

HIRAGANA = re.compile("[ぁ-ゖー]+")
PERSON_MARKS = {"は", "が", "も", "の", "を", "と", "や", "！"}
PLACE_MARKS = ("で", "へ", "まで", "から")
NO_NAME = re.compile("[お御ご]|[笑横寝素]顔|.+[声姿船]|幾.|行[方衛]|.奥")  # the last is 奥さん, wrongly cut


@dataclass(eq=False)
class Candidate:
    """All the uses of one core, with and without honorifics."""

    core: str
    phrases: list[Phrase] = field(default_factory=list)

    @cached_property
    def words(self) -> list[Word]:
        """The commonest way that the dictionary cut it."""
        if all(phrase.words == self.phrases[0].words for phrase in self.phrases):
            return self.phrases[0].words
        return list(Counter(tuple(phrase.words) for phrase in self.phrases).most_common(1)[0][0])

    @property
    def count(self) -> int:
        return len(self.phrases)

    @cached_property
    def stem(self) -> str:
        return unprefixed(self.core)

    @cached_property
    def is_role(self) -> bool:
        """Called for what they are, and not by name."""
        if self.stem in ROLES:
            return True
        return not self.is_tagged_name and (self.words[-1].surface in ROLES or bool(ROLE_ENDING.search(self.core)))

    @cached_property
    def is_tagged_name(self) -> bool:
        return sum(phrase.named for phrase in self.phrases) * 2 >= self.count

    @property
    def is_animal(self) -> bool:
        return self.words[-1].lemma in ANIMALS or self.words[-1].reading in ANIMAL_READINGS

    @property
    def weight(self) -> float:
        return 0.25 if self.core in VAGUE else 0.5 if self.is_role else 1.0


def candidates_of(phrases: list[Phrase]) -> list[Candidate]:
    by_core: dict[str, list[Phrase]] = defaultdict(list)
    for phrase in phrases:
        if phrase.core not in FIRST_PERSON:
            by_core[phrase.core].append(phrase)
    return [Candidate(core, uses) for core, uses in by_core.items()]


def people_among(phrases: list[Phrase]) -> list[Candidate]:
    """Shortens the phrases in which a known name has another word stuck to its front."""
    candidates = {candidate.core: candidate for candidate in candidates_of(phrases)}
    people = {core: person for core, c in candidates.items() if (person := _as_person(c))}
    names = {core: candidates[core] for core in people if len(core) > 1 or INITIAL.match(core)}
    names = {core: candidate for core, candidate in names.items() if not candidate.is_role}
    changed: dict[str, list[Phrase]] = {}
    for core, candidate in candidates.items():
        for phrase in candidate.phrases:
            if len(phrase.words) > 1 and (size := _stuck_words(phrase, candidate, candidates, names)):
                phrase.shorten(size)
                changed |= {core: [], phrase.core: []}
    for phrase in phrases:
        if phrase.core in changed:
            changed[phrase.core].append(phrase)
    for core, uses in changed.items():
        candidates.pop(core, None)
        people.pop(core, None)
        if uses and core not in FIRST_PERSON:
            candidates[core] = Candidate(core, uses)
            people |= {core: person} if (person := _as_person(candidates[core])) else {}
    # A surname shows that what follows it is a name, even one that the dictionary takes for something else.
    for candidate in candidates.values():
        head, *rest = candidate.words
        given = candidates.get(candidate.core[len(head.surface) :])
        if head.tag == "surname" and len(rest) > 1 and given and KANJI.fullmatch(given.core) and len(given.core) < 5:
            if not given.is_role and given.count >= candidate.count and any(p.subject or p.owns for p in given.phrases):
                people |= {candidate.core: candidate, given.core: given}
    return list(people.values())


def _stuck_words(phrase: Phrase, own: Candidate, candidates: dict[str, Candidate], names: dict[str, Candidate]) -> int:
    words = phrase.words
    for at in range(1, len(words)):
        rest = "".join(word.surface for word in words[at:])
        head = words[at - 1]
        titled = head.surface in ROLES and words[at].tag in NAME_TAGS and len(rest) > 1
        if not titled and not (rest in names and names[rest].count > own.count):
            continue
        if head.surface in ("お", "御", "・", "＝"):
            return at - 1 if head.surface in "お御" else 0
        alone = candidates.get(head.surface)
        ordinary = alone is not None and alone.count > 2 and head.surface not in names and not is_place(alone)
        is_surname = head.surface in names or (head.tag in NAME_TAGS | {"place", "proper"} and not ordinary)
        is_surname |= (
            at == 1
            and len(rest) > 1
            and own.count > 1
            and len(head.surface) > 1
            and head.surface not in ROLES
            and (head.tag == "surname" or not ordinary)
        )
        return at - 1 if is_surname and not (HIRAGANA.fullmatch(head.surface) or INITIAL.match(rest)) else at
    return 0


def _as_person(candidate: Candidate) -> Candidate | None:
    """The uses that name a person: all of them, only the polite ones (森さん but not 森), or none."""
    if not any(p.acts or p.introduced or p.polite or p.named for p in candidate.phrases) and not _may_be_one(candidate):
        return None  # as most nouns are, and nothing below could say otherwise
    # お光 may be a woman, though 光 is a thing.
    if candidate.core[0] == "お" and len(candidate.core) == 2 and candidate.core != "お前":
        if sum(phrase.acts for phrase in candidate.phrases) >= max(5, candidate.count * 0.15):
            return candidate
    if candidate.stem in NOT_PEOPLE or candidate.core in NOT_PEOPLE or NO_NAME.fullmatch(candidate.core):
        return None
    if candidate.words[0].tag == "numeral" and candidate.core.endswith(("人", "名")):
        return None
    if re.fullmatch(NUMERAL, candidate.core) and not any(phrase.acts and phrase.polite for phrase in candidate.phrases):
        return None
    polite = [phrase for phrase in candidate.phrases if phrase.polite]
    bare = [phrase for phrase in candidate.phrases if not phrase.polite]
    earned = _earns_honorific(candidate, polite)
    if bare and candidate.stem not in POLITE_ONLY and _behaves(candidate, bare, earned):
        return candidate
    return Candidate(candidate.core, polite) if earned else None


def _may_be_one(candidate: Candidate) -> bool:
    """Though it never acts."""
    if candidate.count < 2 or not any(phrase.subject or phrase.owns or phrase.role for phrase in candidate.phrases):
        return False
    return candidate.is_role or candidate.is_animal or candidate.core[0] == "お" or candidate.words[0].tag != "noun"


def _earns_honorific(candidate: Candidate, polite: list[Phrase]) -> bool:
    if not polite:
        return False
    if candidate.is_tagged_name or candidate.is_role or candidate.words[0].tag in ("place", "proper"):
        return True
    # 様 also means "manner" and 殿 "hall".
    sure = [p for p in polite if not p.form.endswith(("様", "さま", "殿", "氏")) or p.acts]
    return len(polite) > 1 and len(sure) > (1 if HIRAGANA.fullmatch(candidate.core) else 0)


def _behaves(candidate: Candidate, uses: list[Phrase], has_honorific: bool) -> bool:
    if candidate.count == 1 and not uses[0].named and not uses[0].introduced:
        return False
    count = len(uses)
    core = candidate.core
    words = candidate.words
    subjects, acts, owns, introduced = (
        sum(getattr(phrase, sign) for phrase in uses) for sign in ("subject", "acts", "owns", "introduced")
    )
    signs = acts + owns / 2
    last = words[-1]
    same_role = max(Counter(phrase.role for phrase in uses if phrase.role).values(), default=0)
    if candidate.stem in ROLES:
        often = count * (0.15 if candidate.stem in KIN and subjects > 4 else 0.3)
        return count > 1 and subjects > 0 and (signs >= count * 0.06 or subjects >= often)
    if not has_honorific and _is_used_as_a_thing(candidate, uses):
        return False
    if has_honorific and subjects + owns >= max(4, count * 0.2) and signs >= 2 and not candidate.is_animal:
        return True
    if candidate.is_role:
        return (
            count > 1 and subjects >= max(2, count * 0.2) and (signs >= max(count * 0.03, 1) or subjects >= count * 0.5)
        )
    if candidate.is_tagged_name and (last.tag in NAME_TAGS or last.surface in ROLES or ROLE_ENDING.search(core)):
        if len(core) == 1 or (HIRAGANA.fullmatch(core) and len(core) < 3):
            return signs >= max(count * 0.08, 1 if has_honorific else 2)
        if (len(words) > 1 and words[0].tag in ("surname", "place")) or (last.tag == "person" and len(core) > 3):
            return True  # a full name
        busy = count > 1 and (subjects + owns >= count * 0.3 or last.tag == "given")
        return (
            has_honorific
            or introduced + same_role > 0
            or busy
            or (signs >= count * 0.05 and (count > 1 or len(words) == 1))
        )
    proper = len(words) == 1 and last.tag in ("place", "proper")
    if proper and (has_honorific or introduced):
        return subjects + owns + introduced >= count * 0.1
    if candidate.is_animal:
        return subjects >= max(count * 0.25, 2) and (signs >= count * 0.05 or subjects >= count * 0.4)
    is_compound = last.tag == "noun" and len(last.surface) > 1 and KANJI.fullmatch(last.surface) and not has_honorific
    if (
        core[0] == "お" and 1 < len(words) <= len(core) <= 4 and last.tag != "time" and not is_compound
    ):  # a woman's name, perhaps
        if signs >= max(count * 0.1, 1.5) or (has_honorific and subjects) or (introduced and subjects and count > 2):
            return True
    if (last.tag in ("time", "counter", "numeral") or words[0].tag == "numeral") and not introduced:
        return last.tag != "time" and acts >= 5 and subjects >= count * 0.4
    if same_role >= max(2, count * 0.3) and (acts or proper):
        return True
    if introduced >= max(1, count * 0.05) and acts >= max(1, count * 0.15) and count > 2:
        return True
    if len(words) > 1 or KATAKANA.fullmatch(core) or proper or has_honorific:
        return (
            acts >= 2
            and signs >= count * (0.12 if count < 20 else 0.06)
            and subjects >= count * 0.25
            and core[0] != "何"
        )
    return acts >= 4 and signs >= count * 0.2 and subjects >= count * 0.3


def _is_used_as_a_thing(candidate: Candidate, uses: list[Phrase]) -> bool:
    """Whatever the dictionary says, a name is no adverb (…に), is not gone to (…へ), and is seldom someone's (…の)."""
    marks = Counter(phrase.mark for phrase in uses)
    acts = sum(phrase.acts for phrase in uses)
    if len(uses) > 2 and not marks.keys() & PERSON_MARKS and not all(phrase.spoken for phrase in uses):
        return True
    if not acts and sum(marks[mark] for mark in PLACE_MARKS) >= max(2, len(uses) * 0.3):
        return True
    only_where = marks.keys() <= {*PLACE_MARKS, "の", "に"} and not any(phrase.introduced for phrase in uses)
    if len(uses) > 3 and only_where and marks.keys() & PLACE_MARKS:
        return True
    roles = Counter(phrase.role for phrase in uses if phrase.role)
    in_apposition = max(roles.values(), default=0) * 2 >= len(uses) and acts > 1
    owned = sum(phrase.owned for phrase in uses) >= len(uses) * 0.4 and marks["は"] * 5 < len(uses)
    return owned and acts < 3 and not (candidate.is_tagged_name or candidate.is_role or in_apposition)


def is_place(candidate: Candidate) -> bool:
    if candidate.count < 2 or len(candidate.core) < 2 or candidate.core.endswith("家"):
        return False
    words = candidate.words
    if len(words) == 1:
        return words[0].tag == "place"
    return words[0].tag in NAME_TAGS | {"place", "proper"} and bool(PLACE_ENDING.search(candidate.core))
