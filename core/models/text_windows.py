"""Cutting a book into pieces that a model can read."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from ..base.book import Range

SHARED_BELOW = 1.3  # windows. The last two share what is left, so that no request is spent on a scrap.
CHAPTER_CUT_FROM = Fraction(2, 3)  # of a window


def windows(start: int, end: int, size: int, sentences: Sequence[int], chapters: Sequence[int] = ()) -> list[Range]:
    """Each ends before a chapter if one starts in its last third, and otherwise before a sentence."""
    result = []
    while end - start > size:
        left = end - start
        length = size if left > SHARED_BELOW * size else ceil(left / 2)
        limit = start + length
        earliest = start + int(length * CHAPTER_CUT_FROM)
        near = chapters[bisect_left(chapters, earliest) : bisect_right(chapters, limit)]
        cut = near[-1] if near else sentences[bisect_right(sentences, limit) - 1]
        cut = cut if cut > start else limit
        result.append((start, cut))
        start = cut
    return [*result, (start, end)] if end > start else result
