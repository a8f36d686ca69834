"""Who "I" is in each part of a book."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...base.book import Range
from ..doc import Doc, Figure, Mention, Sameness
from .narrator_headings import narrators_by_heading

FEWEST_USES = 5  # of "I", for a part to show a voice of its own
VANISHED = 0.05  # of a leading character's usual rate of mentions
LEADING = 40  # mentions


@dataclass
class _Teller:
    figure: Figure
    pronoun: str
    manner: object
    cast: Counter[Figure]
    length: int = 0


def cast_narrators(
    doc: Doc[Any], uses: Sequence[Mention], account: re.Pattern[str], manner: Callable[[Range], object]
) -> None:
    """`uses` are the narration's first-person pronouns. A part has another narrator if its heading names one or
    calls it someone's `account`, if it has another pronoun, or if it is told in another `manner` and the leading
    character is gone.
    """
    tellers: list[_Teller] = []
    by_heading: dict[Figure, Figure] = {}
    writers = narrators_by_heading(doc, uses)
    for part, heading in _parts(doc, list(writers)):
        own = _within(uses, part)
        named = [m.figure for m in _within(doc.mentions, part) if m.person and not m.spoken]
        pronoun, count = (Counter(use.form for use in own).most_common(1) or [("", 0)])[0]
        titled = account.search(heading) if count >= FEWEST_USES else None
        if count and (titled or part[0] in writers):
            writer = writers.get(part[0]) or _named_in(doc, (part[0], part[0] + len(heading)), titled)
            figure = by_heading.setdefault(writer, Figure(sex=writer.sex)) if writer else Figure()
            if writer:
                doc.same.append(Sameness(figure, writer, doc.sentence_at(part[0]), own[0].end))
        elif count >= FEWEST_USES or (count and not tellers):
            told = _Teller(Figure(), pronoun, manner(part), Counter(filter(None, named)), part[1] - part[0])
            figure = _teller(doc, told, tellers, part, own).figure
        elif tellers:
            figure = max(tellers, key=lambda teller: teller.length).figure
        else:
            continue
        doc.narrators.append((part, figure))
        for use in own:
            use.figure = figure if use.form == pronoun else None


def _teller(doc: Doc[Any], told: _Teller, tellers: list[_Teller], part: Range, uses: Sequence[Mention]) -> _Teller:
    for teller in (teller for teller in tellers if teller.pronoun == told.pronoun):
        lead, count = (teller.cast.most_common(1) or [(told.figure, 0)])[0]
        expected = count / teller.length * told.length
        if teller.manner == told.manner or expected < LEADING or told.cast[lead] > expected * VANISHED:
            teller.cast += told.cast
            teller.length += told.length
            return teller
        # Whoever is no longer spoken of has probably taken up the pen.
        doc.same.append(Sameness(told.figure, lead, doc.sentence_at(uses[0].start), uses[0].end))
    tellers.append(told)
    return told


def _named_in(doc: Doc[Any], heading: Range, titled: re.Match[str] | None) -> Figure | None:
    return next((m.person for m in _within(doc.mentions, heading) if m.person and titled and m.form in titled[0]), None)


def _parts(doc: Doc[Any], new_voices: list[int]) -> list[tuple[Range, str]]:
    """The largest divisions, with their headings, cut again wherever a heading names a narrator."""
    titles = {chapter.start: chapter.title for chapter in doc.chapters if not chapter.part}
    heads = sorted((dict.fromkeys(new_voices, "") | titles).items())
    heads = heads if heads and heads[0][0] == 0 else [(0, ""), *heads]
    ends = [*(start for start, _ in heads[1:]), len(doc.text)]
    return [((start, end), title) for (start, title), end in zip(heads, ends, strict=True)]


def _within(mentions: Sequence[Mention], part: Range) -> Sequence[Mention]:
    first, last = (bisect_left(mentions, edge, key=lambda mention: mention.start) for edge in part)
    return mentions[first:last]
