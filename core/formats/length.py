"""Refusing a text that is too long before it is parsed, which would take minutes and gigabytes."""

import re
from collections.abc import Iterator

from ..base import limits
from ..base.types import Range

SLICE = 200_000  # characters measured at once


def check_length(source: str, markup: re.Pattern[str]) -> None:
    """What `markup` matches is no text, and a run of white space counts once."""
    if len(source) <= limits.BOOK_CHARACTERS:
        return
    length = 0
    for start, end in _between(source, markup):
        for at in range(start, end, SLICE):
            length += len(" ".join(source[at : min(at + SLICE, end)].split()))
            limits.check_book(length)


def _between(source: str, markup: re.Pattern[str]) -> Iterator[Range]:
    start = 0
    for found in markup.finditer(source):
        yield start, found.start()
        start = found.end()
    yield start, len(source)
