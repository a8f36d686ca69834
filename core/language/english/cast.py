"""The cast of an English book, and the relations that its sentences state."""

import re
from bisect import bisect_right
from itertools import pairwise

from ...base.types import Range
from ..cast import Cast, Figure, Link, Mention, kin_link, mentions_of
from .lexicon import ACTS, FEMALE_TITLES, KIN, LIGHT_VERBS, MALE_TITLES, PAST, RANKS
from .names import find_figures

QUOTED = re.compile(r"“[^”\n]*|\"[^\"\n]*\"?|(?<![^\s(—-])[‘'](?:[^’'\n]|[’'](?=\w))*")
QUALIFIER = "own|dear|old|young|younger|youngest|elder|eldest|older|only|little|late|good"
KIN_WORD = rf"(?:(?:{QUALIFIER}) ){{0,2}}({'|'.join(KIN)})(?!-)"
OWNER_FIRST = re.compile(rf"['’]s {KIN_WORD},? |,? and (?:his|her) {KIN_WORD},? ")
OWNER_LAST = re.compile(rf"(?:,| was| is) (?:the |an? )?{KIN_WORD} (?:of|to) ")
IS = re.compile(r",| was| is")
POSSESSIVE = re.compile(rf"['’]s {KIN_WORD}\b(?!['’]| (?:ha[sd]|is|was|will|would)\b)")
PRONOUN = re.compile(rf"\b([Hh]is|[Hh]er|[Mm]y) {KIN_WORD},? $")
MARRIED = re.compile(r" (?:had |has |was |is )?married (?:to )?")
SAME_PERSON = re.compile(r",? (?:alias|otherwise|also known as) | (?:was|is) (?:really|none other than|in truth) ")
VERB = re.compile(r" (?:had |then |\w+ly )?([a-z]+)( (?:to|at|with|for|on|after|from))? (?:the )?")


def english_cast(text: str, sentences: list[Range]) -> Cast:
    figures = find_figures(text)
    narration = QUOTED.sub(lambda speech: " " * len(speech[0]), text)
    narrator = Figure("character", {"I": [found.start() for found in re.finditer(r"\bI\b(?!\.)", narration)]})
    if narrator.count >= max(5, len(text) / 1200):
        figures.append(narrator)
    mentions = mentions_of(figures)
    starts = [start for start, _ in sentences]
    links = []
    for at, (left, right) in enumerate(pairwise(mentions)):
        span = sentences[bisect_right(starts, right.start) - 1]
        if left.start >= span[0] and (link := _between(text, left, right, span)):
            links.append(link)
        elif found := PRONOUN.search(narration[max(right.start - 50, 0) : right.start]):
            pronoun = found[1].lower()
            owner = (
                narrator if pronoun == "my" else _antecedent(text, mentions[max(at - 3, 0) : at + 1], right, pronoun)
            )
            if owner in figures and _in_apposition(found[0], text[right.end : right.end + 1]):
                links.append(kin_link(owner, KIN[found[2]], right.figure, span))
    links += _couples(text, figures, sentences, starts)
    return Cast(figures, [link for link in links if link.source is not link.target])


def _in_apposition(before: str, after: str) -> bool:
    """In "her brother, John went on", the comma only ends a clause."""
    return after not in ("'", "’") and (not before.endswith(", ") or after in (",", ".", ";", ""))


def _between(text: str, left: Mention, right: Mention, span: Range) -> Link | None:
    gap, rest = text[left.end : right.start], text[right.end : right.end + 60]
    first, second = left.figure, right.figure
    if first.type != "character" or len(gap) > 60:
        return None
    owns = rest[:1] in ("'", "’") and rest[1:2] == "s"
    if second.type == "character":
        if not owns and (found := OWNER_FIRST.fullmatch(gap)) and _in_apposition(gap, rest[:1]):
            return kin_link(first, KIN[found[1] or found[2]], second, span)
        if not owns and (found := OWNER_LAST.fullmatch(gap)):
            return kin_link(second, KIN[found[1]], first, span)
        if IS.fullmatch(gap.rstrip()) and (found := POSSESSIVE.match(rest)):
            return kin_link(second, KIN[found[1]], first, span)
        supposed = (
            re.search(r"\b(if|whether|suppose|wish)", text[span[0] : left.start], re.I)
            or "?" in text[right.end : span[1]]
        )
        if not owns and not supposed and (MARRIED.fullmatch(gap) or SAME_PERSON.fullmatch(gap)):
            return Link(first, "spouse" if "married" in gap else "same_as", second, span)
    if not owns and (found := VERB.fullmatch(gap)) and found[1] not in LIGHT_VERBS:
        if (
            (found[1].endswith("ed") or found[1] in PAST)
            and (found[2] or found[1] not in ACTS)
            and text[right.start : right.end] != "I"
        ):
            return Link(first, found[1] + (found[2] or ""), second, span)
    return None


def _antecedent(text: str, earlier: list[Mention], kin: Mention, pronoun: str) -> Figure | None:
    """The last person named in this sentence whose title does not rule out "his" or "her"."""
    other_sex = FEMALE_TITLES if pronoun == "his" else MALE_TITLES | RANKS
    for mention in reversed(earlier):
        if kin.start - mention.end > 120 or re.search("[\n.;]", text[mention.end : kin.start]):
            return None
        figure = mention.figure
        titles = {form.split()[0].rstrip(".") for form in figure.forms}
        if figure.type == "character" and figure is not kin.figure and not titles & (other_sex | {"I"}):
            return figure
    return None


def _couples(text: str, figures: list[Figure], sentences: list[Range], starts: list[int]) -> list[Link]:
    """In "Mr. and Mrs. Brown", the name found is the wife's."""
    by_form = {form.replace(".", ""): figure for figure in figures for form in figure.forms}
    return [
        Link(by_form[husband], "spouse", wife, sentences[bisect_right(starts, at) - 1])
        for wife in figures
        for form, places in wife.forms.items()
        if form.startswith("Mrs") and (husband := form.replace(".", "").replace("Mrs", "Mr")) in by_form
        for at in places
        if re.search(r"Mr\.? and $", text[max(at - 8, 0) : at])
    ]
