"""Who each phrase is."""

import re
from collections import Counter
from functools import partial

from ...base.book import Range
from ...base.kinship import Sex
from ..doc import Doc, Figure, Standing
from ..shared.narrator_headings import narrators_by_heading
from ..shared.narrators import cast_narrators
from .ja_aliases import PROPER_TAGS, NameParts, formal_name, group_people
from .ja_candidates import Candidate, candidates_of, is_place, people_among
from .ja_lexicon import FEMALE_ENDING, FEMALE_ROLES, FIRST_PERSON, KIN, MALE_ENDING, MALE_ROLES
from .ja_mentions import Phrase
from .ja_relatives import cast_relatives

# 第二の手記 is by the writer of the first.
ACCOUNT = re.compile("^(?!第.の).+の(?:物語|白状|懺悔|告白|供述|証言|独白|手記|日記|手紙|遺書)$")
NARRATOR_EVERY = 2500  # characters, at least, for one first-person subject outside speeches
NEXT_PRONOUN = re.compile("[^「」\n]{0,60}?。彼(女)?[はのが]")
NARRATOR_USES = 3
NARRATOR_TENTHS = 5  # of the book, in which the pronoun must occur
ONESELF_DIVISOR = 3  # 自分 is usually "oneself", so it needs to be the subject far more often
PLACE_WEIGHT = 0.5
LONGEST_O_NAME = 3  # characters, for お to show a woman
# Votes for a sex, where a pronoun or a 君 after the name is one.
GIVEN_NAME_VOTES = 4
BARE_SURNAME_VOTES = 2
# The winner needs this many times the other's votes, and this many more.
WINNING_RATIO = 2
FEMALE_MARGIN = 2
MALE_MARGIN = 1


def find_people(doc: Doc[Phrase]) -> None:
    people = people_among(doc.mentions)
    for names in group_people(people, doc.sentence_starts, doc.ruby):
        _cast(_person(doc.text, names), [name.candidate for name in names])
    taken = {person.core for person in people}
    for candidate in candidates_of([phrase for phrase in doc.mentions if phrase.words[0].tag in PROPER_TAGS]):
        if candidate.core not in taken and is_place(candidate):
            _cast(Figure("place", weight=PLACE_WEIGHT), [candidate])
    cast_narrators(doc, _first_person(doc), ACCOUNT, partial(_is_polite, doc.text))
    cast_relatives(doc)


def _cast(figure: Figure, candidates: list[Candidate]) -> None:
    for candidate in candidates:
        for phrase in candidate.phrases:
            phrase.figure = figure


def _person(text: str, names: list[NameParts]) -> Figure:
    group = [name.candidate for name in names]
    names = sorted(names, key=lambda name: -name.candidate.count)
    stated = _sex_by_title(names)
    sex = stated or _sex_by_signs(text, names)
    return Figure(
        formal=formal_name(names),
        weight=max(candidate.weight for candidate in group),
        sex=sex,
        sex_is_stated=bool(stated),
        named=not all(c.is_role or (c.is_animal and not c.is_tagged_name) for c in group),
        surname=next((name.surname for name in names if name.surname), ""),
        given=next((name.given for name in names if name.given), ""),
        standing=_standing(names[0], sex),
    )


def _standing(commonest: NameParts, sex: Sex) -> Standing:
    if commonest.title == "夫人":
        return "matron"
    return "head" if commonest.surname and not commonest.given and sex != "f" else ""


def _sex_by_title(names: list[NameParts]) -> Sex:
    for title in (name.title for name in names):
        if title in FEMALE_ROLES:
            return "f"
        if title in MALE_ROLES:
            return "m"
        if title in KIN and KIN[title].sex:
            return KIN[title].sex
    return ""


def _sex_by_signs(text: str, names: list[NameParts]) -> Sex:
    votes: Counter[Sex] = Counter()
    for name in names:
        if FEMALE_ENDING.search(name.given) or (name.given.startswith("お") and len(name.given) <= LONGEST_O_NAME):
            votes["f"] += GIVEN_NAME_VOTES
        if MALE_ENDING.search(name.given):
            votes["m"] += GIVEN_NAME_VOTES
        if name.surname and not name.given:
            votes["m"] += BARE_SURNAME_VOTES
        for phrase in name.candidate.phrases:
            votes["m"] += phrase.form.endswith(("君", "くん", "氏"))
            if phrase.mark == "は" and (pronoun := NEXT_PRONOUN.match(text, phrase.end)):
                votes["f" if pronoun[1] else "m"] += 1
    if votes["f"] > votes["m"] * WINNING_RATIO + FEMALE_MARGIN:
        return "f"
    return "m" if votes["m"] > votes["f"] * WINNING_RATIO + MALE_MARGIN else ""


def _first_person(doc: Doc[Phrase]) -> list[Phrase]:
    """The narration's, if it has a narrator. One character's soliloquy or letter is none."""
    told = [phrase for phrase in doc.mentions if phrase.core in FIRST_PERSON and not phrase.spoken]
    counts: Counter[str] = Counter(phrase.core for phrase in told if phrase.subject)
    counts["自分"] //= ONESELF_DIVISOR
    pronoun, count = counts.most_common(1)[0]
    tenths = {phrase.start * 10 // len(doc.text) for phrase in told if phrase.core == pronoun}
    is_rare = count < max(NARRATOR_USES, len(doc.text) / NARRATOR_EVERY) or len(tenths) < NARRATOR_TENTHS
    if is_rare and not narrators_by_heading(doc, [phrase for phrase in told if phrase.core != "自分"]):
        return []
    return [phrase for phrase in told if phrase.core != "自分" or pronoun == "自分"]


def _is_polite(text: str, part: Range) -> bool:
    endings = re.compile("(ま[すせ]ん?|ました|で[すし]た?)?。").findall(text, *part)
    return sum(map(bool, endings)) * 2 > len(endings)
