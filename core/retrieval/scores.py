"""Arithmetic on the scores of a book's sentences."""

from ..language.keyword_index import Floats

NOT_ZERO = 1e-9  # added to a divisor
BARELY_FOUND = 1e-6  # only a score above zero counts as found


def standard(scores: Floats) -> Floats:
    centred: Floats = (scores - scores.mean()) / (scores.std() + NOT_ZERO)
    return centred


def all_found(scores: Floats) -> Floats:
    """In the same order, and all above zero."""
    raised: Floats = scores - scores.min() + BARELY_FOUND
    return raised
