"""Cutting a book into pieces that a model can read, and reading them side by side."""

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from math import ceil
from typing import TypeVar

from ..base.errors import ModelError
from ..base.types import Range
from .chat import Chat
from .failures import OF_ONE_REQUEST, FatalModelError, KeepsFailingError

T = TypeVar("T")
R = TypeVar("R")
FAILURES_IN_A_ROW = 3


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
    chat: Chat, work: Callable[[T], R], items: Iterable[T], any_failure_counts: bool = False
) -> Generator[tuple[T, R | ModelError], None, None]:
    """Yields each result as it arrives. After a fatal error nothing more is started, and it is raised last.

    Several failures of the server in a row are fatal too, and with `any_failure_counts` those of any kind.
    """
    fatal: list[FatalModelError] = []
    failures: list[ModelError] = []  # since the last success
    halt = threading.Event()

    def attempt(item: T) -> tuple[T, R | ModelError] | None:
        if halt.is_set():
            return None
        try:
            result = work(item)
        except FatalModelError as error:
            fatal.append(error)
            halt.set()
            return None
        except ModelError as error:
            if any_failure_counts or error.message not in OF_ONE_REQUEST:
                failures.append(error)
            if len(failures) >= FAILURES_IN_A_ROW:
                fatal.append(KeepsFailingError(FAILURES_IN_A_ROW, error.message))
                halt.set()
                chat.send_no_more()
            return item, error
        failures.clear()
        return item, result

    with ThreadPoolExecutor(chat.settings.workers) as pool:
        try:
            for future in as_completed([pool.submit(attempt, item) for item in items]):
                if outcome := future.result():
                    yield outcome
        except (KeyboardInterrupt, GeneratorExit):
            chat.stop.set()  # or leaving the pool would wait for the requests in flight
            raise
        finally:
            halt.set()
    if fatal:
        raise fatal[0]
