"""Who each phrase is."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from ...base.book import Range
from ...base.kinship import Sex
from ..doc import Doc, Figure, Standing
from ..identity.casting import cast_people
from ..shared.narrator_headings import narrators_by_heading
from ..shared.narrators import cast_narrators
from .ja_candidates import Candidate, candidates_of, is_place, people_among
from .ja_lexicon import FIRST_PERSON
from .ja_mentions import Phrase
from .ja_name_parts import PROPER_TAGS, NameParts, formal_name, names_of
from .ja_name_proposals import join_names
from .ja_relatives import cast_relatives
from .ja_sexes import sex_by_signs, sex_by_title

# 第二の手記 is by the writer of the first.
ACCOUNT = re.compile("^(?!第.の).+の(?:物語|白状|懺悔|告白|供述|証言|独白|手記|日記|手紙|遺書)$")
NARRATOR_EVERY = 2500  # characters, at least, for one first-person subject outside speeches
NARRATOR_USES = 3
NARRATOR_TENTHS = 5  # of the book, in which the pronoun must occur
ONESELF_DIVISOR = 3  # 自分 is usually "oneself", so it needs to be the subject far more often
PLACE_WEIGHT = 0.5


def find_people(doc: Doc[Phrase]) -> None:
    people = people_among(doc.mentions)
    names = names_of(people)
    cast_people(doc, names, join_names(doc, names), partial(_person, doc.text))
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


def _person(text: str, names: Sequence[NameParts]) -> Figure:
    group = [name.candidate for name in names]
    names = sorted(names, key=lambda name: -name.candidate.count)
    stated = sex_by_title(names)
    sex = stated or sex_by_signs(text, names)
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
