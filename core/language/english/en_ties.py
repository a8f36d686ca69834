"""The relations that an English book's sentences state."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ...base.book import Range
from ...base.kinship import Kin
from ..doc import Doc, Figure, Tie
from ..shared.family_clues import household_clues
from ..shared.presence import Presence
from .en_kinship import KIN_WORD, fitted_to_names, kin_clues
from .en_lexicon import ACTS, KIN, LIGHT_VERBS, PAST
from .en_mentions import NameUse

OWNER_FIRST = re.compile(rf"['’]s {KIN_WORD},? ")
OWNER_LAST = re.compile(rf"(?:,| was| is) (?:the |an? )?{KIN_WORD} (?:of|to) ")
IS = re.compile(r",| was| is")
POSSESSIVE = re.compile(rf"['’]s {KIN_WORD}\b(?!['’]| (?:ha[sd]|is|was|will|would)\b)")
MARRIED = re.compile(r" (?:had |has |was |is )?(?:then |later |afterwards |soon )?(?:re)?married (?:to )?")
WERE_MARRIED = re.compile(r" were (?:soon |then |duly |quietly )?married\b(?! to| already| people)")
MARRIAGE_OF = re.compile(r"\b[Tt]he (?:marriage|wedding) of $")
DENIED = re.compile(r"\b(?:nobody|no one|never|not|untrue|false|denied|dream\w*|pretend\w*)\b[^,;]*$|\bhad $", re.I)
HEARSAY = re.compile(
    r"\b(?:sa(?:id|ys?)|believ|th(?:ought|ink)|heard|rumou?r|gossip|report|claim|imagin|fear)\w*(?: \w+)? that\b[^,;]*$"
)
ANOTHER_NAME = re.compile(r" (?:and|to) [A-Z]")  # it is the parson who marries Ann and Ben
SAME_PERSON = re.compile(r",? (?:alias|otherwise|also known as) | (?:was|is) (?:really|none other than|in truth) ")
VERB = re.compile(r" (?:had |then |\w+ly )?([a-z]+)( (?:to|at|with|for|on|after|from))? (?:the )?")
SUPPOSING = re.compile(r"\b(if|whether|suppose|wish)", re.I)
MR_AND = re.compile(r"Mr\.? and $")
REACH = 60  # characters between two names, and after the second


class _Pair(NamedTuple):
    """Two names that follow each other in a sentence, and the words around them."""

    first: Figure
    second: Figure
    span: Range
    before: str
    gap: str
    rest: str
    is_question: bool

    @property
    def second_owns(self) -> bool:
        return self.rest.startswith(("'s", "’s"))

    @property
    def is_supposed(self) -> bool:
        return self.is_question or bool(SUPPOSING.search(self.before))


def find_ties(doc: Doc[NameUse]) -> None:
    for left, right in pairwise(use for use in doc.mentions if use.figure):
        span = doc.sentence_at(right.start)
        if left.start >= span[0] and (tie := _between(doc.text, left, right, span)) and tie.source is not tie.target:
            doc.ties.append(tie)
    by_form = {use.form.replace(".", ""): use.figure for use in doc.mentions}
    figures = {figure for figure in by_form.values() if figure}
    wives = Counter(figure.surname for figure in figures if figure.standing == "matron")
    men = Counter(figure.surname for figure in figures if figure.sex == "m")
    for use in doc.mentions:
        husband = by_form.get(use.form.replace(".", "").replace("Mrs", "Mr"))
        before = doc.text[max(use.start - len("Mr. and "), 0) : use.start]
        if use.figure and husband and MR_AND.search(before):
            # Where a son bears the name too, "Mr. and Mrs. Brown" may not hold the Mr. Brown who is mostly meant.
            is_ambiguous = not use.figure.husband and max(wives[husband.surname], men[husband.surname]) > 1
            doc.ties.append(Tie(husband, Kin("spouse", "m"), use.figure, doc.sentence_at(use.start), is_ambiguous))
    presence = Presence(doc)
    doc.clues = [*kin_clues(doc, presence), *household_clues(presence)]
    doc.clues = fitted_to_names(doc, presence)


def _kin(words: re.Match[str]) -> Kin:
    kin = KIN[words[1]]
    if kin.place != "sibling":
        return kin
    if re.search("young(?:er|est)", words[0]):
        return kin._replace(qualifier="younger")
    return kin._replace(qualifier="elder" if re.search("[eo]lde(?:r|st)", words[0]) else "")


def _in_apposition(before: str, after: str) -> bool:
    """In "her brother, John went on", the comma only ends a clause."""
    return after not in ("'", "’") and (not before.endswith(", ") or after in (",", ".", ";", ""))


def _between(text: str, left: NameUse, right: NameUse, span: Range) -> Tie | None:
    gap = text[left.end : right.start]
    if not left.figure or not right.figure or not left.person or len(gap) > REACH:
        return None
    pair = _Pair(
        left.figure,
        right.figure,
        span,
        before=text[span[0] : left.start],
        gap=gap,
        rest=text[right.end : right.end + REACH],
        is_question="?" in text[right.end : span[1]],
    )
    if right.person and (tie := _kinship(pair)):
        return tie
    if pair.second_owns:
        return None
    if right.person and MARRIED.fullmatch(gap):
        return _marriage(pair)
    if right.person and gap == " and " and not right.spoken and (tie := _wedding(pair)):
        return tie
    if right.person and SAME_PERSON.fullmatch(gap) and not pair.is_supposed:
        return Tie(pair.first, "same_as", pair.second, span)
    return _action(pair) if right.form != "I" else None


def _kinship(pair: _Pair) -> Tie | None:
    if not pair.second_owns:
        if (found := OWNER_FIRST.fullmatch(pair.gap)) and _in_apposition(pair.gap, pair.rest[:1]):
            return Tie(pair.second, _kin(found), pair.first, pair.span)
        if found := OWNER_LAST.fullmatch(pair.gap):
            return Tie(pair.first, _kin(found), pair.second, pair.span)
    if IS.fullmatch(pair.gap.rstrip()) and (found := POSSESSIVE.match(pair.rest)):
        return Tie(pair.first, _kin(found), pair.second, pair.span)
    return None


def _marriage(pair: _Pair) -> Tie | None:
    if pair.is_supposed or DENIED.search(pair.before) or ANOTHER_NAME.match(pair.rest):
        return None
    return Tie(pair.first, Kin("spouse"), pair.second, pair.span, inferred=bool(HEARSAY.search(pair.before)))


def _wedding(pair: _Pair) -> Tie | None:
    """The marriage of Ann and Ben may be only planned, and two sisters may be married on one day."""
    if {pair.first.sex, pair.second.sex} != {"f", "m"}:
        return None
    if WERE_MARRIED.match(pair.rest):
        return _marriage(pair)
    if MARRIAGE_OF.search(pair.before) and (tie := _marriage(pair)):
        return tie._replace(inferred=True)
    return None


def _action(pair: _Pair) -> Tie | None:
    if not (found := VERB.fullmatch(pair.gap)):
        return None
    verb, preposition = found.groups(default="")
    is_past = verb.endswith("ed") or verb in PAST
    is_tag = verb in ACTS and not preposition
    if verb in LIGHT_VERBS or not is_past or is_tag:
        return None
    return Tie(pair.first, verb + preposition, pair.second, pair.span)
