"""Refusing a text that is too long before it is parsed, which would take minutes and gigabytes."""

import re
from collections.abc import Iterator

from ..base import limits
from ..base.book import Range

SLICE = 200_000  # characters measured at once
TAGS_SEEN = 40  # characters of a run of tags, in which to look for a line's end
BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
LINE_END_TAG = re.compile(r"</(?:w:)?p>|</div>|<br|\\par", re.I)


def check_length(source: str, markup: re.Pattern[str], keeps_blank_lines: bool = False) -> None:
    """What `markup` matches is no text, and a run of white space or of tags that end lines counts once."""
    if len(source) <= limits.BOOK_CHARACTERS:
        return
    length = 0
    for gap, (start, end) in _between(source, markup):
        for at in range(start, end, SLICE):
            piece = source[at : min(at + SLICE, end)]
            length += len(" ".join(piece.split()))
            if keeps_blank_lines:
                length += len(BLANK_LINES.findall(piece))
            limits.check_book(length)
        if LINE_END_TAG.search(gap) and source[start:end].strip():
            length += 1


def _between(source: str, markup: re.Pattern[str]) -> Iterator[tuple[str, Range]]:
    """Each stretch of text, with the start of the markup that ends it."""
    start = 0
    for found in markup.finditer(source):
        seen_to = min(found.end(), found.start() + TAGS_SEEN)
        yield source[found.start() : seen_to], (start, found.start())
        start = found.end()
    yield "", (start, len(source))
