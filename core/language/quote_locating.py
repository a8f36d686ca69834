"""Finding a quote in a text, whatever became of its spacing and punctuation."""

import re
from collections.abc import Sequence

from ..base.book import Range
from .spelling_folds import fold_query

LETTERS = re.compile(r"[^\W_]")
ELLIPSIS = re.compile(r"…+|\.{3,}|（中略）|\[\.\.\.\]")
SHORTEST = 3  # fewer letters stand everywhere, and prove nothing
SHORTEST_ASCII = 6
LONGEST = 1500
LONGEST_GAP = 300
TRIES = 50


def locate(quote: str, folded: str, likely: Sequence[Range] = ()) -> list[Range]:
    """Where the quote stands in a folded text, looking first in the likely places.

    A quote with an ellipsis gives a range for each of its parts, if all are there, in order and close together.
    """
    if found := _find(quote, folded, [*likely, (0, len(folded))]):
        return [found]
    parts = [part for part in ELLIPSIS.split(quote) if LETTERS.search(part)]
    if len(parts) < 2:
        return []
    for first in places_of(parts[0], folded)[:TRIES]:
        places = [first]
        for part in parts[1:]:
            end = places[-1][1]
            if not (following := _find(part, folded, [(end, end + LONGEST_GAP + 2 * len(part))])):
                break
            places.append(following)
        else:
            return places
    return []


def places_of(quote: str, folded: str) -> list[Range]:
    pattern = _pattern(quote)
    return [found.span() for found in pattern.finditer(folded)] if pattern else []


def _find(quote: str, folded: str, places: Sequence[Range]) -> Range | None:
    if pattern := _pattern(quote):
        for start, end in places:
            if found := pattern.search(folded, start, end):
                return found.span()
    return None


def _pattern(quote: str) -> re.Pattern[str] | None:
    letters = LETTERS.findall(fold_query(quote))
    spaced = "".join(letters).isascii()
    if not (SHORTEST_ASCII if spaced else SHORTEST) <= len(letters) <= LONGEST:
        return None
    body = r"[\W_]*+".join(map(re.escape, letters))
    # "he was happy" is not in "she was happy".
    return re.compile(rf"(?<![a-z]){body}(?![a-z])" if spaced else body)
