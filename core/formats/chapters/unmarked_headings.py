"""Chapters in a text that does not mark them: numbered lines, 第N話, "Chapter 3"."""

import re
from itertools import accumulate

from ..document import Line

NUMBER = "[一二三四五六七八九十百千〇零壱弐参壹貳參0-9０-９]{1,6}"
ROMAN = "(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
SPELLED = (
    "(?:the )?(?:(?:twenty|thirty|forty|fifty)[- ]?)?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|"
    "twelve|[a-z]+teen|twenty|thirty|forty|fifty|first|second|third|[a-z]+th|last|premier)"
)
WESTERN = rf"\s+(?:\d{{1,4}}|{ROMAN}|{SPELLED})(?:\s*$|[.:—–-].{{0,110}}|\s+(?-i:[A-Z“\"‘'—–-]).{{0,110}})"
NOT_PROSE = r"(?!\w+ (?-i:[a-z]+)[.:] .*[.!?]$)"  # Part one: she left.
TITLE = "[^。]{1,40}"
PART = re.compile(
    rf"第{NUMBER}[部編篇巻](?:[\s：:]{TITLE})?|[上中下前後][編篇巻]|{NOT_PROSE}(?:book|part|volume){WESTERN}", re.I
)
NAMED = re.compile(
    rf"[【（(]?第\s?{NUMBER}\s?[章話回囘幕節夜]】?(?:[\s：:、.．―「『【）)][^。]{{0,60}}|\s.{{0,40}})?"
    rf"|(?:序章|終章|最終[章話回]|プロローグ|エピローグ|[序跋]|はしがき|まえがき|あとがき)(?:[\s：:]{TITLE})?"
    rf"|[【〈]?(?:番外編?|特別編|外伝|閑話|幕間|間[章話]|断章|後日[談譚])(?:その)?(?:{NUMBER}|[①-⑳])?[】〉]?(?:[\s：:「『（(]{TITLE})?"
    rf"|[0-9０-９]{{1,4}}[話章](?:[\s：:.．「『]{TITLE})?"
    rf"|(?:chapter|episode|ep|act)(?:[.．_#-]\s?)?[0-9０-９]{{1,4}}(?:[\s：:.．「『][^。.]{{0,60}})?"
    rf"|(?:chapter|chapitre|kapitel|cap[ií]tulo|capitolo|stave|letter|episode){WESTERN}"
    r"|(?:prologue|epilogue|preface)\.?",
    re.I,
)
# With no space before its title, it differs from a sentence only in being short and having no stop.
TIGHT = re.compile(rf"第{NUMBER}[章話](?!目|[でにをがともはの].*[、」])[^。、]{{1,30}}|[#＃]{NUMBER}(?:\s{TITLE})?")
BARE = re.compile(
    rf"(?:その|其の?|第)?{NUMBER}(?:の{NUMBER})?[.．、]?|[（(〔](?:その)?(?:{NUMBER}|[上中下])[）)〕]|[上中下]|{ROMAN}\.?|[Ⅰ-Ⅻ]"
)
TITLED = re.compile(
    rf"(?:(?:その|其の?)?[一二三四五六七八九十百〇０-９]{{1,5}}[\s、．]|[（(]{NUMBER}[）)]\s?|[上中下]\s){TITLE}"
    rf"|(?:{ROMAN}|\d{{1,3}})\.\s+[A-Z][^.]{{1,70}}\.?"
)
LONGEST = 130
SHORTEST_CHAPTER = 25


def is_heading(text: str) -> bool:
    return len(text) <= LONGEST and any(pattern.fullmatch(text) for pattern in (PART, NAMED, BARE))


def mark_headings(lines: list[Line]) -> None:
    if sum(bool(line.heading) for line in lines) > 1:
        return
    short = [(at, text) for at, line in enumerate(lines) if 0 < len(text := line.text.strip()) <= LONGEST]

    def find(*patterns: re.Pattern[str]) -> list[int]:
        return _without_lists(lines, [at for at, text in short if any(p.fullmatch(text) for p in patterns)])

    named = find(PART, NAMED, TIGHT) if len(find(TIGHT)) > 1 else find(PART, NAMED)
    bare = find(BARE)
    found = named
    # A number alone could be anything, so it counts only in company, and only if chapters are not named.
    if sum(
        bool(re.search(rf"{NUMBER}|\s", lines[at].text.strip())) for at in named if not _is_extra(lines[at])
    ) < 2 or all(PART.fullmatch(lines[at].text.strip()) for at in named):
        numbered = max(bare, find(BARE, TITLED), key=lambda places: len(places) * (2 if places is bare else 1))
        numbers = {re.split(r"[\s、．.]", lines[at].text.strip())[0] for at in numbered}
        found = named + (numbered if len(numbered) > 1 and len(numbers) > 1 and not _inset(lines, numbered) else [])
    for at in found:
        line = lines[at]
        line.heading = line.text.strip()
        line.level = 1 if PART.fullmatch(line.heading) else 2


def _is_extra(line: Line) -> bool:
    return line.text.strip().lstrip("【〈").startswith(("番外", "特別編", "外伝", "閑話", "幕間", "後日"))


def _inset(lines: list[Line], places: list[int]) -> bool:
    """Numbers that crowd into one small stretch in the middle of a book belong to a song or a document in it."""
    ends = list(accumulate(len(line.text) for line in lines))
    first = ends[places[0]] / ends[-1]
    last = ends[places[-1]] / ends[-1]
    return first > 0.1 and last - first < 0.1


def _without_lists(lines: list[Line], places: list[int]) -> list[int]:
    """Three or more headings with nothing between them are a table of contents, or a numbered list."""
    kept: list[int] = []
    run: list[int] = []
    for at, following in zip(places, [*places[1:], len(lines)], strict=False):
        run.append(at)
        between = sum(len(line.text.strip()) for line in lines[at + 1 : min(following, at + 50)])
        if (between > 0 and (len(run) < 3 or between >= SHORTEST_CHAPTER)) or following == len(lines):
            if len(run) < 3:
                kept += run
            elif lines[at].text.split()[:2] in [lines[earlier].text.split()[:2] for earlier in run[:-1]]:
                kept.append(at)  # the first chapter, straight after the contents that list it
            run = []
    return kept
