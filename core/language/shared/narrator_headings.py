"""Headings that name who tells the next part: "Chapter 2: Ann", "Ann's POV", 第二話　春子視点."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from ..doc import Doc, Figure, Mention

SHORT_LINE = re.compile(r"^[^\n“\"「『。]{1,60}$", re.M)
NUMBERING = re.compile(
    r"(?:(?:chapter|part|book|episode) (?:\d+|[a-z]+(?:-(?:one|two|three|four|five|six|seven|eight|nine))?)\b|"
    r"prologue|epilogue|interlude|[ivxl]+(?=[.:])|プロローグ|エピローグ|幕間|閑話|[序終]章|"
    r"第?[\d一二三四五六七八九十百]+(?:[章話部幕節]|\b))"
)
DIVIDER = re.compile(
    r"[:：()（）【】\[\]〈〉《》<>＜＞/／|｜~〜～*＊◇◆■□●○☆★—–―　]+| - |(?<!\bmr)(?<!\bmrs)(?<!\bdr)\. "
)
VIEWPOINT = re.compile(
    r"^(?:pov|side|view|(?:as )?(?:told|narrated) by|according to|視点|サイド)[ .・]*|"
    r"(?:['’]s? (?:pov|point of view|story|tale|narrative|account|diary|journal|side|turn|version|chapter)|"
    r" pov| speaks| again| ?side|の?視点|・?サイド|の(?:場合|話|物語|章|語り|手記|日記|独白|告白)|編)$"
)
FEWEST_NARRATORS = 2  # one such heading is more often a chapter about someone
NAMED_SHARE = 0.1  # of the uses of "I"; narration that names someone more often is not their own


def narrators_by_heading(doc: Doc[Any], uses: Sequence[Mention]) -> dict[int, Figure]:
    """By the start of each heading. `uses` are the narration's first-person pronouns."""
    if not uses:
        return {}
    people = {mention.form.casefold(): mention.person for mention in doc.mentions if mention.person}
    lines = [line for line in SHORT_LINE.finditer(doc.text) if not doc.quotation_at(line.start())]
    headings = [(line, person) for line in lines if (person := _person_in(line[0], people))]
    ends = [*(line.start() for line, _ in headings[1:]), len(doc.text)]
    found = {}
    for (line, person), end in zip(headings, ends, strict=False):
        told = len(_between(uses, line.end(), end))
        named = sum(m.figure is person and not m.spoken for m in _between(doc.mentions, line.end(), end))
        if told and named <= told * NAMED_SHARE:
            found[line.start()] = person
    is_a_pattern = len(set(found.values())) >= FEWEST_NARRATORS and len(found) * 2 > len(headings)
    return found if is_a_pattern else {}


def _person_in(heading: str, people: dict[str, Figure]) -> Figure | None:
    """One piece of the heading must be the name and no more, but for a word such as "POV"."""
    heading = heading.casefold().strip()
    numbering = NUMBERING.match(heading)
    rest = heading[numbering.end() :].strip(" .") if numbering else heading
    names = [VIEWPOINT.sub("", piece.strip(" -")) for piece in DIVIDER.split(rest)]
    named = {people[name] for name in names if name in people}
    return named.pop() if len(named) == 1 else None


def _between(mentions: Sequence[Mention], start: int, end: int) -> Sequence[Mention]:
    first, last = (bisect_left(mentions, edge, key=lambda mention: mention.start) for edge in (start, end))
    return mentions[first:last]
