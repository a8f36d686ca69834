"""Cutting a book into pieces that a model can read, and reading them side by side."""

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from math import ceil
from typing import TypeVar

from ..base.errors import ModelError
from ..base.types import Range
from .server import FatalModelError

T = TypeVar("T")
R = TypeVar("R")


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


def side_by_side(
    work: Callable[[T], R], items: Iterable[T], workers: int, stop: threading.Event | None = None
) -> Iterator[tuple[T, R | ModelError]]:
    """Yields each result as it arrives. After a fatal error or a stop, nothing more is started."""
    halt = threading.Event()

    def attempt(item: T) -> tuple[T, R | ModelError] | None:
        if halt.is_set() or (stop and stop.is_set()):
            return None
        try:
            return item, work(item)
        except ModelError as error:
            if isinstance(error, FatalModelError):
                halt.set()
                raise
            return item, error

    with ThreadPoolExecutor(workers) as pool:
        try:
            for future in as_completed([pool.submit(attempt, item) for item in items]):
                if outcome := future.result():
                    yield outcome
        finally:
            halt.set()
