"""Who "he" and "she" are: of those of that sex, the one most in mind."""

import re

from ...base.book import Range
from ...base.kinship import Sex
from ..doc import Doc, Figure, Quotation, Reference
from ..shared.salience import Salience
from .en_lexicon import KIN, MEN, WOMEN, sex_of_noun
from .en_mentions import OWNS_NOTHING, NameUse, is_subject

PRONOUNS: dict[str, Sex] = {"he": "m", "him": "m", "his": "m", "himself": "m"}
PRONOUNS |= {"she": "f", "her": "f", "hers": "f", "herself": "f"}
NOUNS = [noun for noun in sorted({*KIN, *WOMEN, *MEN}) if sex_of_noun(noun)]
WORDS = [*PRONOUNS, "my", "your", *NOUNS]
INITIALS = "".join(sorted({word[0] for word in WORDS}))  # tried first, to refuse most words at once
WORD = re.compile(rf"\b(?=[{INITIALS}])(?:{'|'.join(WORDS)})\b", re.I)
DETERMINER = re.compile(r"\b(?:the|his|her|their|my|your) (?:\w+ )?$", re.I)
# How much each kind of mention brings someone to mind. Set by the speakers of pronoun tags in the tuning books.
SUBJECT = 1.0
OTHER = 0.45
SUBJECT_PRONOUN = 0.5
SUBJECT_NOUN = 0.8
OTHER_PRONOUN = 0.3
FORGOTTEN = 0.003
NARRATED_FOR_SPEECH = 0.3  # the factor of a name in the narration, for a pronoun in a speech
UNKNOWN_SEX = 0.2  # the factor of a claim
SLOW_SHARE = 0.012
# In characters.
QUICK_HALF_LIFE = 100
SLOW_HALF_LIFE = 2500
CLAUSE_LENGTH = 60  # within which an object is not the subject before it
DETERMINER_REACH = 16


def find_subjects(doc: Doc[NameUse]) -> None:
    """In the narration."""
    doc.references = _resolve(doc, spoken=False)


def find_subjects_in_speech(doc: Doc[NameUse]) -> None:
    """It needs the speakers: "my" is theirs, and "she" is neither them nor the one they speak to."""
    doc.references = sorted(doc.references + _resolve(doc, spoken=True), key=lambda reference: reference.start)


def narration(doc: Doc[NameUse]) -> list[Range]:
    """The stretches outside quotations."""
    edges = [0, *(edge for said in doc.quotations for edge in (said.start, said.end)), len(doc.text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _resolve(doc: Doc[NameUse], spoken: bool) -> list[Reference]:
    mind = Salience(QUICK_HALF_LIFE, SLOW_HALF_LIFE, SLOW_SHARE, adds_up=False)
    found = []
    text = doc.text
    strangers = {sex: Figure("stranger", sex=sex) for sex in PRONOUNS.values()}
    names = [use for use in doc.mentions if use.person and use.form != "I" and (spoken or not use.spoken)]
    subject: Figure | None = None
    subject_at = 0
    named_until = 0
    stretches = [(said.start, said.end) for said in doc.quotations] if spoken else narration(doc)
    words = [word for stretch in stretches for word in WORD.finditer(text, *stretch)]
    items: list[NameUse | re.Match[str]] = [*names, *words]
    for item in sorted(items, key=lambda i: i.start if isinstance(i, NameUse) else i.start()):
        if isinstance(item, NameUse):
            weight = SUBJECT if item.subject else OTHER
            if item.spoken != spoken:
                weight *= NARRATED_FOR_SPEECH
            mind.add(item.figure or strangers["m"], item.start, weight)
            if item.subject:
                subject = item.figure
                subject_at = item.start
            named_until = item.end
            continue
        start, end = item.span()
        word = item[0].lower()
        quotation = doc.quotation_at(start) if spoken else None
        if start < named_until:
            continue
        if word in ("my", "your"):
            if figure := _first_or_second_person(doc, word, start, quotation):
                found.append(Reference(start, end, figure))
        elif word in PRONOUNS:
            excluded = [quotation.speaker, quotation.addressee] if quotation else []
            is_object = word == "him" or (word == "her" and OWNS_NOTHING.match(text, end))
            if is_object and start - subject_at < CLAUSE_LENGTH:
                excluded.append(subject)
            if figure := _likeliest(mind.at(start), PRONOUNS[word], excluded):
                leads = word in ("he", "she")
                mind.add(figure, start, SUBJECT_PRONOUN if leads else OTHER_PRONOUN)
                if leads:
                    subject = figure
                    subject_at = start
                if figure.type == "character":
                    found.append(Reference(start, end, figure, leads))
        elif determiner := DETERMINER.search(text, max(start - DETERMINER_REACH, 0), start):
            if is_subject(text, determiner.start(), end):
                mind.add(strangers[sex_of_noun(word)], start, SUBJECT_NOUN)
    return found


def _first_or_second_person(doc: Doc[NameUse], word: str, start: int, quotation: Quotation | None) -> Figure | None:
    if quotation is None:
        return doc.narrator_at(start) if word == "my" else None
    return quotation.speaker if word == "my" else quotation.addressee


def _likeliest(minded: dict[Figure, float], sex: Sex, excluded: list[Figure | None]) -> Figure | None:
    claims = {
        figure: claim if figure.sex else claim * UNKNOWN_SEX
        for figure, claim in minded.items()
        if figure.sex in (sex, "") and figure not in excluded
    }
    best = max(claims, key=claims.__getitem__, default=None)
    return best if best and claims[best] > FORGOTTEN else None
