"""Who 彼 and 彼女 are, and who a sentence with no subject is about: the topic of the narration before it."""

import re
from bisect import bisect_left
from heapq import merge
from typing import NamedTuple

from ...base.kinship import Sex
from ..doc import Doc, Figure, Reference
from ..shared.salience import Salience
from .ja_mentions import Phrase

PRONOUN = re.compile("彼(女)?(?=([はがも])|[のにをとへ、か自])")
# How much each kind of mention brings someone to mind.
TOPIC = 1.0
SUBJECT = 0.7
OTHER = 0.3
UNKNOWN_SEX = 0.6  # the factor of a claim
SLOW_SHARE = 0.05
# In characters.
QUICK_HALF_LIFE = 70
SLOW_HALF_LIFE = 1000
TOPIC_LASTS = 300
COMMON_NOUN_LASTS = 600
TITLE_LASTS = 3000
COMMON_NOUNS: dict[Sex, str] = {"f": "女", "m": "男", "": ""}


class _Bearer(NamedTuple):
    last_seen: int
    figure: Figure


def find_subjects(doc: Doc[Phrase]) -> None:
    pronouns = sorted(_titles(doc) + _pronouns(doc), key=lambda reference: reference.start)
    doc.references = list(merge(pronouns, _omitted(doc, pronouns), key=lambda reference: reference.start))


def _titles(doc: Doc[Phrase]) -> list[Reference]:
    """Soon after 山田先生, a bare 先生 is he, and no character of its own. So is 女は, soon after a woman's name."""
    found: list[Reference] = []
    bearers: dict[str, _Bearer] = {}
    for phrase in doc.mentions:
        if not (figure := phrase.figure) or phrase.spoken or figure.type != "character":
            continue
        if figure.named and figure is not doc.narrator_at(phrase.start):
            for word in (phrase.words[-1].surface, COMMON_NOUNS[figure.sex]):
                bearers[word] = _Bearer(phrase.start, figure)
        elif not figure.is_relative and (bearer := bearers.pop(phrase.core, None)):
            is_common = phrase.core in COMMON_NOUNS.values()
            is_new = phrase.owned or (is_common and (phrase.mark == "が" or doc.text[phrase.start - 1] in "いなたる"))
            lasts = COMMON_NOUN_LASTS if is_common else TITLE_LASTS
            if not is_new and phrase.start - bearer.last_seen < lasts:
                bearers[phrase.core] = _Bearer(phrase.start, bearer.figure)
                found.append(Reference(phrase.start, phrase.end, bearer.figure, phrase.subject))
                phrase.figure = None
    return found


def _pronouns(doc: Doc[Phrase]) -> list[Reference]:
    mind = Salience(QUICK_HALF_LIFE, SLOW_HALF_LIFE, SLOW_SHARE)
    found = []
    named = [phrase for phrase in doc.mentions if phrase.figure and not phrase.spoken and phrase.person]
    at = 0
    for pronoun in PRONOUN.finditer(doc.text):
        if doc.quotation_at(pronoun.start()):
            continue
        while at < len(named) and (phrase := named[at]).start < pronoun.start():
            if phrase.figure and phrase.figure is not doc.narrator_at(phrase.start):
                mind.add(phrase.figure, phrase.start, _prominence(phrase))
            at += 1
        if figure := _likeliest(mind.at(pronoun.start()), "f" if pronoun[1] else "m"):
            mind.add(figure, pronoun.start(), TOPIC if pronoun[2] else OTHER)
            found.append(Reference(*pronoun.span(), figure, bool(pronoun[2])))
    return found


def _prominence(phrase: Phrase) -> float:
    if phrase.mark == "は":
        return TOPIC
    return SUBJECT if phrase.subject else OTHER


def _likeliest(minded: dict[Figure, float], sex: Sex) -> Figure | None:
    claims = {f: claim * f.weight * (1 if f.sex else UNKNOWN_SEX) for f, claim in minded.items() if f.sex in (sex, "")}
    return max(claims, key=claims.__getitem__, default=None)


def _omitted(doc: Doc[Phrase], pronouns: list[Reference]) -> list[Reference]:
    subjects = [(p.start, p.person) for p in doc.mentions if p.subject and not p.spoken]
    subjects = sorted(subjects + [(r.start, r.figure) for r in pronouns if r.subject], key=lambda pair: pair[0])
    starts = [start for start, _ in subjects]
    found = []
    at = 0
    topic: _Bearer | None = None
    for start, end in doc.sentences:
        first = at
        at = bisect_left(starts, end, at)
        if first < at:
            topic = next((_Bearer(end, figure) for _, figure in reversed(subjects[first:at]) if figure), topic)
        elif topic and start - topic.last_seen < TOPIC_LASTS and not doc.quotation_at(end - 1):
            found.append(Reference(start, start, topic.figure, True))
    return found
