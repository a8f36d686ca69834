"""Numbering the speeches whose speaker the rules do not know, so that a model can name them in a few tokens."""

import re
from collections.abc import Sequence

from ...base.book import Range
from ...base.facts import Fact, Utterance

MARK = re.compile(r"\{\d+\}")
MOST_SPEECHES = 300  # in one window


def doubtful_speeches(text: str, window: Range, by_rule: Sequence[Fact]) -> list[Range]:
    """Those that begin in the window, counted from its start. None if the book's own text looks like our marks."""
    start, end = window
    if MARK.search(text, start, end):
        return []
    said = [fact for fact in by_rule if isinstance(fact, Utterance) and start <= fact.start < end]
    doubtful = {fact.start: fact.end for fact in said if fact.inferred or not fact.speaker}
    return [(first - start, min(last, end) - start) for first, last in sorted(doubtful.items())][:MOST_SPEECHES]


def with_marks(piece: str, speeches: Sequence[Range]) -> str:
    """With {1} before the first speech, {2} before the second, and so on."""
    parts = []
    done = 0
    for number, (start, _) in enumerate(speeches, 1):
        parts += [piece[done:start], f"{{{number}}}"]
        done = start
    return "".join([*parts, piece[done:]])
