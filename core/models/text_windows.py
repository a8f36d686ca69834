"""Cutting a book into pieces that a model can read."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import ceil

from ..base.book import Range


def windows(start: int, end: int, size: int, sentences: Sequence[int], chapters: Sequence[int] = ()) -> list[Range]:
    """Each ends before a chapter if one starts in its last third, and otherwise before a sentence."""
    result = []
    while end - start > size:
        # The last two share what is left, so that no request is spent on a scrap.
        limit = start + (size if end - start > 1.3 * size else ceil((end - start) / 2))
        near = chapters[bisect_left(chapters, start + (limit - start) * 2 // 3) : bisect_right(chapters, limit)]
        cut = near[-1] if near else sentences[bisect_right(sentences, limit) - 1]
        cut = cut if cut > start else limit
        result.append((start, cut))
        start = cut
    return [*result, (start, end)] if end > start else result
