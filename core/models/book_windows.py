"""The windows of a whole book. They stay on the same words as it grows, so that none is paid for twice."""

from collections.abc import Callable
from itertools import pairwise

from rapidfuzz import fuzz

from ..base.alignment import align
from ..base.book import Cuts, Instalment, Range
from .text_windows import windows

LIGHTLY_REVISED = 95  # percent alike, from which a model's reply to the first text still serves


def book_windows(text: str, cuts: Cuts, size_for: Callable[[str], int]) -> dict[Range, str]:
    """Each with the text that it first had, if it has been lightly revised. `size_for` takes an instalment's text."""
    found: dict[Range, str] = {}
    for instalment in cuts.instalments_in(text):
        first_text = instalment.first_text or text[instalment.start : instalment.end]
        size = size_for(first_text)
        planned = windows(0, len(first_text), size, instalment.sentences, instalment.chapters)
        for then, now in zip(planned, _placed(planned, instalment, text), strict=True):
            before = first_text[slice(*then)]
            after = text[slice(*now)]
            if before == after:
                found[now] = ""
            elif fuzz.ratio(before, after) >= LIGHTLY_REVISED:
                found[now] = before
            elif after.strip():
                found |= dict.fromkeys(windows(*now, size, cuts.sentences, cuts.chapters), "")
    return found


def _placed(planned: list[Range], instalment: Instalment, text: str) -> list[Range]:
    current = text[instalment.start : instalment.end]
    offsets = align(instalment.first_text or current, current)
    inner = [instalment.start + offsets.start(start) for start, _ in planned[1:]]
    return list(pairwise([instalment.start, *inner, instalment.end]))
