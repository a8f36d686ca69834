"""Clues to a family in English: whose each kin word is, and who it may mean."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ...base.kinship import Kin
from ..doc import Clue, Doc, Figure, Mention
from ..sentences import SPACED
from ..shared.family_clues import FEW, is_called_young, nearby_clues
from ..shared.presence import Presence
from .en_lexicon import KIN
from .en_mentions import NameUse
from .en_speakers import VERB_FIRST, is_call

QUALIFIER = "own|dear|dearest|poor|old|young|younger|youngest|elder|eldest|older|only|little|late|good|two|other|second"
KIN_WORD = rf"(?:(?:{QUALIFIER}) ){{0,2}}({'|'.join(KIN)})(?!-)"
PLURAL_TOO = re.compile(rf"\b(?:(?:{QUALIFIER}) ){{0,2}}({'|'.join(KIN)})(s?)\b(?!-)", re.I)
# Factors of a clue's share.
OTHER_SURNAME = 0.3
SELDOM_NAMED_WIFE = 0.5  # she may be only someone's idea
KNOWN_BRIDE = 2
JOINS_A_FAMILY = 2
MAY_BE_A_CHAPERONE = 0.4
MAY_BE_HIS_MOTHER = 0.3
MAY_BE_A_COUPLE = 0.2
OF = re.compile(r" (?:of|to) (?:the late |old )?")


def kin_clues(doc: Doc[NameUse], presence: Presence) -> Iterator[Clue]:
    text = doc.text
    ending_at = {reference.end: reference.figure for reference in doc.references}
    ending_at |= {
        mention.end + len("'s"): f for mention, f in presence.named if text[mention.end : mention.end + 1] in "'’"
    }
    starting_at = {mention.start: (mention, figure) for mention, figure in presence.named}
    for found in PLURAL_TOO.finditer(text):
        start, end = found.span()
        kin = KIN[found[1].lower()]
        span = doc.sentence_at(start)
        quotation = doc.quotation_at(start)
        owner = ending_at.get(start - 1)
        talking = {quotation.speaker, quotation.addressee} if quotation else set()
        if not owner and (of := OF.match(text, end)) and of.end() in starting_at:
            owner = starting_at[of.end()][1]
        if quotation and not found[2] and is_call(text, start, end):
            if quotation.speaker and quotation.addressee:
                yield Clue("called", quotation.addressee, kin, quotation.speaker, span, quotation.end)
            continue
        if not owner and quotation and found[1].lower() in ("mamma", "mama", "papa"):
            owner = quotation.speaker
        if not owner:
            continue
        name, bearer = starting_at.get(end + 1) or starting_at.get(end + 2) or (None, None)
        before_owner = text.rfind(" ", 0, start - 1)
        before_verb = text.rfind(" ", 0, before_owner)
        tagged = doc.quotation_at(max(before_verb - 1, 0))  # "Go," said her mother
        if name and bearer and _is_apposition(text, end, name.start, name.end):
            yield Clue("apposition", bearer, kin, owner, span, span[1])
        elif tagged and not quotation and tagged.speaker and VERB_FIRST.match(text, tagged.end):
            yield Clue("tagged", tagged.speaker, kin, tagged.addressee or owner, span, span[1])
        else:
            others = talking | _listed_with(text, found, starting_at)
            yield from nearby_clues(presence, owner, kin, start, others, SPACED.scale)
    yield from _paired(presence)


def _is_apposition(text: str, end: int, name_start: int, name_end: int) -> bool:
    """In "her brother, John went on", the comma only ends a clause."""
    gap = text[end:name_start]
    after = text[name_end : name_end + 1]
    return after not in ("'", "’") and (gap == " " or (gap == ", " and after in (",", ".", ";", "")))


def _listed_with(text: str, word: re.Match[str], starting_at: dict[int, tuple[Mention, Figure]]) -> set[Figure | None]:
    """In "her sister and Ann", the sister is not Ann."""
    at = word.end() + len(" and ")
    return {starting_at[at][1]} if text.startswith(" and ", word.end()) and at in starting_at else set()


def named_in_pairs(presence: Presence) -> Iterator[tuple[tuple[Mention, Figure], tuple[Mention, Figure]]]:
    text = presence.doc.text
    for (left, first), (right, second) in pairwise(presence.named):
        if text[left.end : right.start] == " and ":
            yield (left, first), (right, second)


def _paired(presence: Presence) -> Iterator[Clue]:
    """Brothers and sisters are often named in one breath. So one who has no surname joins a family."""
    families = Counter(figure.surname for figure in presence.of)
    for (left, first), (_, second) in named_in_pairs(presence):
        if first.standing == second.standing == "junior":
            lacks_a_surname = not (first.surname and second.surname)
            joins = lacks_a_surname and min(families[first.surname], families[second.surname]) > 2
            span = presence.doc.sentence_at(left.start)
            share = JOINS_A_FAMILY if joins else 1.0
            if {first.sex, second.sex} == {"f", "m"} and lacks_a_surname:
                share = MAY_BE_A_COUPLE
            yield Clue("paired", first, Kin("sibling", first.sex), second, span, span[1], share)


def fitted_to_names(doc: Doc[NameUse], presence: Presence) -> list[Clue]:
    """A Miss has no husband or child yet, and family shares a surname, unless a woman has married out of it."""
    married = {same.other: same.known_at for same in doc.same if same.sure and same.figure.standing == "matron"}
    brides = {same.figure for same in doc.same if same.sure}
    misses = {figure for mention, figure in presence.named if mention.form.startswith("Miss")}

    def fit(clue: Clue) -> float:
        place = clue.kin.place
        pair = (clue.source, clue.target)
        wedded = {"spouse": pair, "parent": (clue.source,), "child": (clue.target,)}.get(place, ())
        if any(one in misses and clue.known_at < married.get(one, len(doc.text) + 1) for one in wedded):
            return 0
        if clue.source in brides and clue.sign in ("elder", "couple"):
            return 0 if clue.sign == "elder" else KNOWN_BRIDE
        if clue.sign == "couple" and len(presence.of[clue.source]) <= FEW:
            return SELDOM_NAMED_WIFE
        if clue.sign == "couple" and clue.target.given and is_called_young(clue.target, presence):
            return 1 if clue.source.husband else MAY_BE_HIS_MOTHER
        is_matron_and_girl = {(one.standing, one.sex) for one in pair} == {("matron", "f"), ("junior", "f")}
        if place == "sibling" and clue.sign == "near" and is_matron_and_girl and brides.isdisjoint(pair):
            return MAY_BE_A_CHAPERONE
        if clue.source.surname == clue.target.surname or not all(one.surname and one not in married for one in pair):
            return 1
        changed_hers = any(one.standing == "matron" for one in pair if one not in wedded)
        return 1 if changed_hers or place not in ("spouse", "parent", "child", "sibling") else OTHER_SURNAME

    return [clue._replace(share=round(clue.share * share, 2)) for clue in doc.clues if (share := fit(clue))]
