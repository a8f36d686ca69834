"""The relations that an English book's sentences state."""

import re
from itertools import pairwise

from ...base.book import Range
from ...base.kinship import Kin
from ..doc import Doc, Tie
from ..shared.family_clues import household_clues
from ..shared.presence import Presence
from .en_kinship import KIN_WORD, fitted_to_names, kin_clues
from .en_lexicon import ACTS, KIN, LIGHT_VERBS, PAST
from .en_mentions import NameUse
from .en_other_names import join_given_names, join_married_names

OWNER_FIRST = re.compile(rf"['’]s {KIN_WORD},? ")
OWNER_LAST = re.compile(rf"(?:,| was| is) (?:the |an? )?{KIN_WORD} (?:of|to) ")
IS = re.compile(r",| was| is")
POSSESSIVE = re.compile(rf"['’]s {KIN_WORD}\b(?!['’]| (?:ha[sd]|is|was|will|would)\b)")
MARRIED = re.compile(r" (?:had |has |was |is )?(?:then |later |afterwards |soon )?(?:re)?married (?:to )?")
DENIED = re.compile(r"\b(?:nobody|no one|never|not|untrue|false|denied|dream\w*|pretend\w*)\b[^,;]*$|\bhad $", re.I)
HEARSAY = re.compile(
    r"\b(?:sa(?:id|ys?)|believ|th(?:ought|ink)|heard|rumou?r|gossip|report|claim|imagin|fear)\w*(?: \w+)? that\b[^,;]*$"
)
ANOTHER_NAME = re.compile(r" (?:and|to) [A-Z]")  # it is the parson who marries Ann and Ben
SAME_PERSON = re.compile(r",? (?:alias|otherwise|also known as) | (?:was|is) (?:really|none other than|in truth) ")
VERB = re.compile(r" (?:had |then |\w+ly )?([a-z]+)( (?:to|at|with|for|on|after|from))? (?:the )?")


def find_ties(doc: Doc[NameUse]) -> None:
    for left, right in pairwise(use for use in doc.mentions if use.figure):
        span = doc.sentence_at(right.start)
        if left.start >= span[0] and (tie := _between(doc.text, left, right, span)) and tie.source is not tie.target:
            doc.ties.append(tie)
    by_form = {use.form.replace(".", ""): use.figure for use in doc.mentions}
    for use in doc.mentions:
        husband = by_form.get(use.form.replace(".", "").replace("Mrs", "Mr"))
        if use.figure and husband and re.search(r"Mr\.? and $", doc.text[max(use.start - 8, 0) : use.start]):
            doc.ties.append(Tie(husband, Kin("spouse", "m"), use.figure, doc.sentence_at(use.start)))
    presence = Presence(doc)
    join_given_names(doc, presence)
    doc.clues = [*kin_clues(doc, presence), *household_clues(presence)]
    join_married_names(doc, presence)
    doc.clues = fitted_to_names(doc, presence)


def _kin(words: re.Match[str]) -> Kin:
    kin = KIN[words[1]]
    age = (
        "younger"
        if re.search(r"young(?:er|est)", words[0])
        else "elder"
        if re.search("[eo]lde(?:r|st)", words[0])
        else ""
    )
    return kin._replace(qualifier=age) if kin.place == "sibling" else kin


def _in_apposition(before: str, after: str) -> bool:
    """In "her brother, John went on", the comma only ends a clause."""
    return after not in ("'", "’") and (not before.endswith(", ") or after in (",", ".", ";", ""))


def _between(text: str, left: NameUse, right: NameUse, span: Range) -> Tie | None:
    gap = text[left.end : right.start]
    rest = text[right.end : right.end + 60]
    first = left.figure
    second = right.figure
    if not first or not second or first.type != "character" or len(gap) > 60:
        return None
    owns = rest[:1] in ("'", "’") and rest[1:2] == "s"
    if second.type == "character":
        if not owns and (found := OWNER_FIRST.fullmatch(gap)) and _in_apposition(gap, rest[:1]):
            return Tie(second, _kin(found), first, span)
        if not owns and (found := OWNER_LAST.fullmatch(gap)):
            return Tie(first, _kin(found), second, span)
        if IS.fullmatch(gap.rstrip()) and (found := POSSESSIVE.match(rest)):
            return Tie(first, _kin(found), second, span)
        supposed = (
            re.search(r"\b(if|whether|suppose|wish)", text[span[0] : left.start], re.I)
            or "?" in text[right.end : span[1]]
        )
        if MARRIED.fullmatch(gap) and not owns:
            before = text[span[0] : left.start]
            if supposed or DENIED.search(before) or ANOTHER_NAME.match(rest):
                return None
            return Tie(first, Kin("spouse"), second, span, inferred=bool(HEARSAY.search(before)))
        if SAME_PERSON.fullmatch(gap) and not owns and not supposed:
            return Tie(first, "same_as", second, span)
    if not owns and (found := VERB.fullmatch(gap)) and found[1] not in LIGHT_VERBS:
        if (
            (found[1].endswith("ed") or found[1] in PAST)
            and (found[2] or found[1] not in ACTS)
            and text[right.start : right.end] != "I"
        ):
            return Tie(first, found[1] + (found[2] or ""), second, span)
    return None
