"""Sending many requests side by side, and giving up on a server that keeps failing."""

import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextvars import copy_context
from typing import TypeVar

from ..base.errors import ModelError
from .chat import Chat
from .model_errors import OF_ONE_REQUEST, FatalModelError, KeepsFailingError

T = TypeVar("T")
R = TypeVar("R")
FAILURES_IN_A_ROW = 3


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
            # With the caller's context, in which a store notes the locks that are held.
            for future in as_completed([pool.submit(copy_context().run, attempt, item) for item in items]):
                if outcome := future.result():
                    yield outcome
        except (KeyboardInterrupt, GeneratorExit):
            chat.stop.set()  # or leaving the pool would wait for the requests in flight
            raise
        finally:
            halt.set()
    if fatal:
        raise fatal[0]
