"""Which phrases are people, judged by how the whole book uses each one."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from ..shared.floors import Floor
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
NAME_DIVIDER = re.compile("[・＝=]")
PERSON_MARKS = {"は", "が", "も", "の", "を", "と", "や", "！"}
PLACE_MARKS = ("で", "へ", "まで", "から")
NO_NAME = re.compile("[お御ご]|[笑横寝素]顔|.+[声姿船]|幾.|行[方衛]|.奥")  # the last is 奥さん, wrongly cut
# Weights in the cast.
VAGUE_WEIGHT = 0.25
ROLE_WEIGHT = 0.5
# Lengths in characters.
LONGEST_GIVEN_NAME = 4
LONGEST_O_NAME = 4
SHORTEST_KANA_NAME = 3  # a shorter one is as often an ordinary word
SHORTEST_FULL_NAME = 4

# What each kind of word needs to be a person. A share is of its uses, and "signs" are those of _Usage.
# An ordinary word after お: お光.
O_WORD_ACTS = Floor(5, 0.15)
# A role in the lexicon: 船頭, 母.
LISTED_ROLE_SIGNS_SHARE = 0.06
LISTED_ROLE_SUBJECTS_SHARE = 0.3
KIN_SUBJECTS = Floor(5, 0.15)
# A role by its ending: 運転手.
ROLE_SUBJECTS = Floor(2, 0.2)
ROLE_SIGNS = Floor(1, 0.03)
ROLE_SUBJECTS_ALONE_SHARE = 0.5
# A word that is also used with an honorific.
HONOURED_SUBJECTS_OR_OWNS = Floor(4, 0.2)
HONOURED_SIGNS = 2
# A name in the dictionary.
SHORT_NAME_SIGNS = Floor(2, 0.08)
HONOURED_SHORT_NAME_SIGNS = Floor(1, 0.08)
NAME_SUBJECTS_OR_OWNS_SHARE = 0.3
NAME_SIGNS_SHARE = 0.05
# A place or another proper noun in the dictionary.
PROPER_NOUN_SHARE = 0.1
# An animal.
ANIMAL_SUBJECTS = Floor(2, 0.25)
ANIMAL_SIGNS_SHARE = 0.05
ANIMAL_SUBJECTS_ALONE_SHARE = 0.4
# A woman's name in お.
O_NAME_SIGNS = Floor(1.5, 0.1)
# A number or a counter.
NUMBER_ACTS = 5
NUMBER_SUBJECTS_SHARE = 0.4
# A word that a role introduces: 下男の….
SAME_ROLE = Floor(2, 0.3)
INTRODUCTIONS = Floor(1, 0.05)
INTRODUCED_ACTS = Floor(1, 0.15)
# A compound, or a word in katakana.
UNUSUAL_ACTS = 2
UNUSUAL_SUBJECTS_SHARE = 0.25
RARE_UNUSUAL_SIGNS_SHARE = 0.12
COMMON_UNUSUAL_SIGNS_SHARE = 0.06
COMMON_USES = 20
# Any other noun.
NOUN_ACTS = 4
NOUN_SIGNS_SHARE = 0.2
NOUN_SUBJECTS_SHARE = 0.3

# What shows a word to be a thing.
PLACE_MARKED = Floor(2, 0.3)
ONLY_WHERE_USES = 4
OWNED_SHARE = 0.4
OWNED_USES_A_TOPIC = 5  # an owned thing takes は less than once in so many uses
OWNED_PERSON_ACTS = 3  # with these it is a person all the same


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
    def is_proper_noun(self) -> bool:
        return len(self.words) == 1 and self.words[0].tag in ("place", "proper")

    @property
    def weight(self) -> float:
        if self.core in VAGUE:
            return VAGUE_WEIGHT
        return ROLE_WEIGHT if self.is_role else 1.0


@dataclass(frozen=True)
class _Usage:
    """How many of a word's uses show each sign of a person."""

    count: int
    subjects: int
    acts: int
    owns: int
    introduced: int
    same_role: int  # those after its commonest role
    has_honorific: bool

    @classmethod
    def of(cls, uses: list[Phrase], has_honorific: bool) -> "_Usage":
        roles = Counter(phrase.role for phrase in uses if phrase.role)
        return cls(
            count=len(uses),
            subjects=sum(phrase.subject for phrase in uses),
            acts=sum(phrase.acts for phrase in uses),
            owns=sum(phrase.owns for phrase in uses),
            introduced=sum(phrase.introduced for phrase in uses),
            same_role=max(roles.values(), default=0),
            has_honorific=has_honorific,
        )

    @property
    def signs(self) -> float:
        return self.acts + self.owns / 2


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
            if person := _as_person(candidates[core]):
                people[core] = person
    for candidate in candidates.values():
        if given := _given_name_in(candidate, candidates):
            people |= {candidate.core: candidate, given.core: given}
        elif _is_fuller_foreign_name(candidate, people):
            people[candidate.core] = candidate
    return list(people.values())


def _given_name_in(full: Candidate, candidates: dict[str, Candidate]) -> Candidate | None:
    """A surname shows that what follows it is a name, even one that the dictionary takes for something else."""
    head, *rest = full.words
    given = candidates.get(full.core[len(head.surface) :])
    if head.tag != "surname" or len(rest) < 2 or not given:
        return None
    looks_like_one = KANJI.fullmatch(given.core) and len(given.core) <= LONGEST_GIVEN_NAME and not given.is_role
    stands_alone = given.count >= full.count and any(phrase.subject or phrase.owns for phrase in given.phrases)
    return given if looks_like_one and stands_alone else None


def _is_fuller_foreign_name(candidate: Candidate, people: dict[str, Candidate]) -> bool:
    """アンナ・ベル is a person if アンナ is one, however seldom it is written out."""
    first, *rest = NAME_DIVIDER.split(candidate.core)
    return bool(rest) and any(part in people and not people[part].is_role for part in (first, rest[-1]))


def _stuck_words(phrase: Phrase, own: Candidate, candidates: dict[str, Candidate], names: dict[str, Candidate]) -> int:
    words = phrase.words
    for at in range(1, len(words)):
        rest = "".join(word.surface for word in words[at:])
        head = words[at - 1]
        titled = head.surface in ROLES and words[at].tag in NAME_TAGS and len(rest) > 1
        if not titled and not (rest in names and names[rest].count > own.count):
            continue
        if head.surface in ("お", "御", "・", "＝", "="):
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
        if sum(phrase.acts for phrase in candidate.phrases) >= O_WORD_ACTS.of(candidate.count):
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
    if bare and candidate.stem not in POLITE_ONLY and _is_used_as_a_person(candidate, bare, earned):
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


def _is_used_as_a_person(candidate: Candidate, uses: list[Phrase], has_honorific: bool) -> bool:
    """The less a word looks like a name, the more it must behave like one."""
    if candidate.count == 1 and not uses[0].named and not uses[0].introduced:
        return False
    usage = _Usage.of(uses, has_honorific)
    if candidate.stem in ROLES:
        return _listed_role_acts(candidate, usage)
    if not has_honorific and _is_used_as_a_thing(candidate, uses, usage):
        return False
    if _is_honoured_and_acts(usage) and not candidate.is_animal:
        return True
    if candidate.is_role:
        return _role_acts(usage)
    if _is_dictionary_name(candidate):
        return _dictionary_name_acts(candidate, usage)
    if candidate.is_proper_noun and (has_honorific or usage.introduced):
        return usage.subjects + usage.owns + usage.introduced >= usage.count * PROPER_NOUN_SHARE
    if candidate.is_animal:
        return _animal_acts(usage)
    if _looks_like_an_o_name(candidate, usage) and _o_name_acts(usage):
        return True
    if _is_time_or_number(candidate) and not usage.introduced:
        return candidate.words[-1].tag != "time" and _number_acts(usage)
    if _is_introduced_by_roles(candidate, usage):
        return True
    if len(candidate.words) > 1 or KATAKANA.fullmatch(candidate.core) or candidate.is_proper_noun or has_honorific:
        return _unusual_word_acts(usage) and not candidate.core.startswith("何")
    return _plain_noun_acts(usage)


def _listed_role_acts(candidate: Candidate, usage: _Usage) -> bool:
    if usage.count < 2 or not usage.subjects:
        return False
    return (
        usage.signs >= usage.count * LISTED_ROLE_SIGNS_SHARE
        or usage.subjects >= usage.count * LISTED_ROLE_SUBJECTS_SHARE
        or (candidate.stem in KIN and usage.subjects >= KIN_SUBJECTS.of(usage.count))
    )


def _is_honoured_and_acts(usage: _Usage) -> bool:
    is_busy = usage.subjects + usage.owns >= HONOURED_SUBJECTS_OR_OWNS.of(usage.count)
    return usage.has_honorific and is_busy and usage.signs >= HONOURED_SIGNS


def _role_acts(usage: _Usage) -> bool:
    if usage.subjects < ROLE_SUBJECTS.of(usage.count):
        return False
    return usage.signs >= ROLE_SIGNS.of(usage.count) or usage.subjects >= usage.count * ROLE_SUBJECTS_ALONE_SHARE


def _is_dictionary_name(candidate: Candidate) -> bool:
    last = candidate.words[-1]
    return candidate.is_tagged_name and (
        last.tag in NAME_TAGS or last.surface in ROLES or bool(ROLE_ENDING.search(candidate.core))
    )


def _dictionary_name_acts(candidate: Candidate, usage: _Usage) -> bool:
    core = candidate.core
    if len(core) == 1 or (HIRAGANA.fullmatch(core) and len(core) < SHORTEST_KANA_NAME):
        floor = HONOURED_SHORT_NAME_SIGNS if usage.has_honorific else SHORT_NAME_SIGNS
        return usage.signs >= floor.of(usage.count)
    if _is_full_name(candidate) or usage.has_honorific or usage.introduced or usage.same_role:
        return True
    has_signs = usage.signs >= usage.count * NAME_SIGNS_SHARE
    if usage.count == 1:
        return has_signs and len(candidate.words) == 1
    is_busy = usage.subjects + usage.owns >= usage.count * NAME_SUBJECTS_OR_OWNS_SHARE
    return has_signs or is_busy or candidate.words[-1].tag == "given"


def _is_full_name(candidate: Candidate) -> bool:
    words = candidate.words
    if len(words) > 1 and words[0].tag in ("surname", "place"):
        return True
    return words[-1].tag == "person" and len(candidate.core) >= SHORTEST_FULL_NAME


def _animal_acts(usage: _Usage) -> bool:
    if usage.subjects < ANIMAL_SUBJECTS.of(usage.count):
        return False
    has_signs = usage.signs >= usage.count * ANIMAL_SIGNS_SHARE
    return has_signs or usage.subjects >= usage.count * ANIMAL_SUBJECTS_ALONE_SHARE


def _looks_like_an_o_name(candidate: Candidate, usage: _Usage) -> bool:
    """Like お春, and unlike お料理."""
    last = candidate.words[-1]
    is_compound = last.tag == "noun" and len(last.surface) > 1 and KANJI.fullmatch(last.surface)
    if last.tag == "time" or (is_compound and not usage.has_honorific):
        return False
    return candidate.core.startswith("お") and 1 < len(candidate.words) <= len(candidate.core) <= LONGEST_O_NAME


def _o_name_acts(usage: _Usage) -> bool:
    if usage.signs >= O_NAME_SIGNS.of(usage.count):
        return True
    return usage.subjects > 0 and (usage.has_honorific or (usage.introduced > 0 and usage.count > 2))


def _is_time_or_number(candidate: Candidate) -> bool:
    return candidate.words[-1].tag in ("time", "counter", "numeral") or candidate.words[0].tag == "numeral"


def _number_acts(usage: _Usage) -> bool:
    return usage.acts >= NUMBER_ACTS and usage.subjects >= usage.count * NUMBER_SUBJECTS_SHARE


def _is_introduced_by_roles(candidate: Candidate, usage: _Usage) -> bool:
    if usage.same_role >= SAME_ROLE.of(usage.count) and (usage.acts or candidate.is_proper_noun):
        return True
    return (
        usage.count > 2
        and usage.introduced >= INTRODUCTIONS.of(usage.count)
        and usage.acts >= INTRODUCED_ACTS.of(usage.count)
    )


def _unusual_word_acts(usage: _Usage) -> bool:
    signs_share = RARE_UNUSUAL_SIGNS_SHARE if usage.count < COMMON_USES else COMMON_UNUSUAL_SIGNS_SHARE
    return (
        usage.acts >= UNUSUAL_ACTS
        and usage.signs >= usage.count * signs_share
        and usage.subjects >= usage.count * UNUSUAL_SUBJECTS_SHARE
    )


def _plain_noun_acts(usage: _Usage) -> bool:
    return (
        usage.acts >= NOUN_ACTS
        and usage.signs >= usage.count * NOUN_SIGNS_SHARE
        and usage.subjects >= usage.count * NOUN_SUBJECTS_SHARE
    )


def _is_used_as_a_thing(candidate: Candidate, uses: list[Phrase], usage: _Usage) -> bool:
    """Whatever the dictionary says, a name is no adverb (…に), is not gone to (…へ), and is seldom someone's (…の)."""
    marks = Counter(phrase.mark for phrase in uses)
    if usage.count > 2 and not marks.keys() & PERSON_MARKS and not all(phrase.spoken for phrase in uses):
        return True
    if not usage.acts and sum(marks[mark] for mark in PLACE_MARKS) >= PLACE_MARKED.of(usage.count):
        return True
    only_where = marks.keys() <= {*PLACE_MARKS, "の", "に"} and not usage.introduced
    if usage.count >= ONLY_WHERE_USES and only_where and marks.keys() & PLACE_MARKS:
        return True
    in_apposition = usage.same_role * 2 >= usage.count and usage.acts > 1
    if candidate.is_tagged_name or candidate.is_role or in_apposition or usage.acts >= OWNED_PERSON_ACTS:
        return False
    is_often_owned = sum(phrase.owned for phrase in uses) >= usage.count * OWNED_SHARE
    return is_often_owned and marks["は"] * OWNED_USES_A_TOPIC < usage.count


def is_place(candidate: Candidate) -> bool:
    if candidate.count < 2 or len(candidate.core) < 2 or candidate.core.endswith("家"):
        return False
    words = candidate.words
    if len(words) == 1:
        return words[0].tag == "place"
    return words[0].tag in NAME_TAGS | {"place", "proper"} and bool(PLACE_ENDING.search(candidate.core))
