"""Names that stand only in a dedication, an author's note or the like are not the story's. The text itself stays."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ...base.book import Range
from ..doc import Doc

WRITER = r"(?:author|translator|editor|publisher|transcriber)(?:['’]?s|s['’])?"
NOTE = rf"{WRITER} notes?|A/N|T/N|TL ?note|(?:作者|筆者|訳者)(?:より|コメント|注)"
FRONT_OR_BACK = (
    rf"dedication|acknowledge?ments?|copyright(?: page)?|{WRITER} (?:preface|foreword|afterword|introduction)|afterword"
    r"|(?:also|(?:other |more )?(?:books|titles|novels)) by .{1,50}|by the same author|praise for .{1,60}"
    r"|about the (?:author|translator|illustrator|publisher)s?|a note (?:on|from) the (?:text|translat\w+|author)"
    r"|(?:訳者|作者|著者|文庫版)?(?:あとがき|後書き?|まえがき|前書き)|解説|謝辞|献辞|奥付|[著訳]者(?:略歴|紹介)"
)
HEADING = re.compile(rf"[^\w\n]*+(?:(?P<note>{NOTE})|{FRONT_OR_BACK})[^\w\n]*$", re.I | re.M)
HEADING_LINE = re.compile(f"^{HEADING.pattern}", re.I | re.M)
ONE_LINE_NOTE = re.compile(rf"^[^\w\n\"“‘'「]{{0,3}}(?:{NOTE})[:：】].+", re.I | re.M)
DEDICATION = re.compile(r"^(?:For|To|Dedicated to|In (?:loving )?memory of) .{1,100}$|^.{1,30}に捧[ぐげ]る?。?$", re.M)
# What is longer may be a story that only looks like a note, or one that follows with no heading.
LONGEST_SECTION = 10_000  # characters
LARGEST_SHARE = 0.4  # of the book
LONGEST_TITLE_PAGES = 600  # characters


def drop_names_outside_story(doc: Doc[Any]) -> None:
    outside = list(_outside(doc))
    if outside:
        in_story = {use.form for use in doc.mentions if not any(start <= use.start < end for start, end in outside)}
        doc.mentions = [use for use in doc.mentions if use.form in in_story]


def _outside(doc: Doc[Any]) -> Iterator[Range]:
    text = doc.text
    yield from (found.span() for found in ONE_LINE_NOTE.finditer(text))
    story = [chapter.start for chapter in doc.chapters if not HEADING.match(chapter.title)]
    if not story:
        return
    if story[0] <= LONGEST_TITLE_PAGES:
        yield from (found.span() for found in DEDICATION.finditer(text, 0, story[0]))
    starts = [*(chapter.start for chapter in doc.chapters), len(text)]
    headings = {found.start(): found for found in HEADING_LINE.finditer(text)}
    headings |= {chapter.start: found for chapter in doc.chapters if (found := HEADING.match(chapter.title))}
    sections = sorted({*starts, *headings})
    for start, found in headings.items():
        end = sections[bisect_right(sections, start)]
        is_in_place = not story[0] <= start <= story[-1] or (found["note"] and start in starts)
        if is_in_place and end - start <= min(LONGEST_SECTION, len(text) * LARGEST_SHARE):
            yield start, end
