"""Chapters in a text that does not mark them: numbered lines, 第N話, "Chapter 3"."""

import re
from itertools import accumulate, pairwise

from ..document import CHAPTER_LEVEL, PART_LEVEL, Line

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
# Unlike a line of a script, whose speaker may be called I or V, it does not end as a sentence does.
AFTER_A_COLON = re.compile(
    rf"(?:{ROMAN}|\d{{1,3}})(?::\s+|\.?\s*(?:[—–]|--)\s*|\s-\s)[“‘\"']?[A-Z]"
    r"(?:[^.?!]|(?<=Mr|Dr|St)\.|(?<=Mrs)\.){1,70}(?:(?<![,;:—–-])| [A-Z]\w+[?!]| [A-Z]{2,}\.)"
)
TITLED = re.compile(
    rf"(?:(?:その|其の?)?[一二三四五六七八九十百〇０-９]{{1,5}}[\s、．]|[（(]{NUMBER}[）)]\s?|[上中下]\s){TITLE}"
    rf"|(?:{ROMAN}|\d{{1,3}})\.\s+[A-Z][^.]{{1,70}}\.?|{AFTER_A_COLON.pattern}"
)
INITIAL = re.compile(r"[LC]\.\s")
NEARLY_FIFTY = 40
FEWEST_SKIPS = 10
LONGEST_HEADING = 130  # characters
SHORTEST_CHAPTER = 25  # characters
SHORTEST_LIST = 3  # headings
LINES_MEASURED = 50  # from a heading on, to see whether it has text
OPENING_WORDS = 2  # by which a heading is known in the contents
BARE_NUMBER_WEIGHT = 2  # against a number with a title, which prose is more easily taken for
# As shares of the book.
OPENING_SHARE = 0.1
LONGEST_INSET = 0.1


def is_heading(text: str) -> bool:
    return len(text) <= LONGEST_HEADING and any(pattern.fullmatch(text) for pattern in (PART, NAMED, BARE))


def mark_headings(lines: list[Line]) -> None:
    if sum(bool(line.heading) for line in lines) > 1:
        return
    short = [(at, text) for at, line in enumerate(lines) if 0 < len(text := line.text.strip()) <= LONGEST_HEADING]

    def find(*patterns: re.Pattern[str]) -> list[int]:
        return _without_lists(lines, [at for at, text in short if any(p.fullmatch(text) for p in patterns)])

    found = find(PART, NAMED, TIGHT) if len(find(TIGHT)) > 1 else find(PART, NAMED)
    # A number alone could be anything, so it counts only in company, and only if chapters are not named.
    if not _name_the_chapters([lines[at] for at in found]):
        bare = find(BARE)
        bare_or_titled = find(BARE, TITLED)
        is_mostly_bare = len(bare) * BARE_NUMBER_WEIGHT >= len(bare_or_titled)
        numbered = find(BARE, AFTER_A_COLON) if is_mostly_bare else bare_or_titled
        numbered = _without_initials(lines, numbered)
        numbers = {re.split(r"[\s、．.:—–-]", lines[at].text.strip())[0] for at in numbered}
        if len(numbers) > 1 and not _inset(lines, numbered) and not _are_page_numbers(lines, numbered):
            found += numbered
    for at in found:
        line = lines[at]
        line.heading = line.text.strip()
        line.level = PART_LEVEL if PART.fullmatch(line.heading) else CHAPTER_LEVEL


def _name_the_chapters(headings: list[Line]) -> bool:
    """Not if they are only parts, or only such as a prologue and extras."""
    texts = [line.text.strip() for line in headings]
    in_a_series = [text for text in texts if re.search(rf"{NUMBER}|\s", text) and not _is_extra(text)]
    return len(in_a_series) > 1 and not all(map(PART.fullmatch, texts))


def _is_extra(heading: str) -> bool:
    return heading.lstrip("【〈").startswith(("番外", "特別編", "外伝", "閑話", "幕間", "後日"))


def _without_initials(lines: list[Line], places: list[int]) -> list[int]:
    """“L. Ann Grey” is a signature, unless the book has reached its fiftieth chapter."""
    return [at for count, at in enumerate(places) if count >= NEARLY_FIFTY or not INITIAL.match(lines[at].text.strip())]


def _are_page_numbers(lines: list[Line], places: list[int]) -> bool:
    """Only some pages' numbers stand on a line alone, so they skip, as chapters do not."""
    numbers = [int(text) for at in places if (text := lines[at].text.strip()).isdecimal()]
    skips = sum(later > earlier + 1 for earlier, later in pairwise(numbers))
    return skips >= FEWEST_SKIPS and skips * 2 > len(places)


def _inset(lines: list[Line], places: list[int]) -> bool:
    """Numbers that crowd into one small stretch in the middle of a book belong to a song or a document in it."""
    ends = list(accumulate(len(line.text) for line in lines))
    first = ends[places[0]] / ends[-1]
    last = ends[places[-1]] / ends[-1]
    return first > OPENING_SHARE and last - first < LONGEST_INSET


def _without_lists(lines: list[Line], places: list[int]) -> list[int]:
    """Three or more headings with nothing between them are a table of contents, or a numbered list."""
    kept: list[int] = []
    run: list[int] = []
    for at, following in zip(places, [*places[1:], len(lines)], strict=False):
        run.append(at)
        measured = lines[at + 1 : min(following, at + LINES_MEASURED)]
        between = sum(len(line.text.strip()) for line in measured)
        is_a_list = len(run) >= SHORTEST_LIST
        has_text = between >= SHORTEST_CHAPTER if is_a_list else between > 0
        if has_text or following == len(lines):
            if not is_a_list:
                kept += run
            elif _opening(lines[at]) in [_opening(lines[earlier]) for earlier in run[:-1]]:
                kept.append(at)  # the first chapter, straight after the contents that list it
            run = []
    return kept


def _opening(line: Line) -> list[str]:
    return line.text.split()[:OPENING_WORDS]
