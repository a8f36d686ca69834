"""Sending a request: its turn, its deadline, its retries, and stopping it.

Requests run on one event loop of their own, because only a task can be cancelled in the middle of a read.
"""

import asyncio
import os
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import wait
from contextlib import nullcontext
from functools import cache
from typing import TypeVar
from urllib.parse import urlsplit

from ..base.errors import ModelError, YomitokiError
from ..base.settings import Settings
from .client_errors import is_unreachable, refusal_in
from .model_errors import FatalModelError, Feature, PassingError, StoppedError, explain

T = TypeVar("T")
ATTEMPTS = 5
ATTEMPTS_TO_REACH = 2
GLANCE_SECONDS = 10
FIRST_WAIT = 1.0
LONGEST_WAIT = 60.0
STOP_SECONDS = 0.05  # how soon a stop is noticed
_starting = threading.Lock()


class UnreachableError(FatalModelError):
    pass


def call(
    settings: Settings,
    send: Callable[[], Awaitable[T]],
    stop: threading.Event | None = None,
    model: str = "",
    may_send: Callable[[], bool] = lambda: True,
    api: Feature | None = None,
) -> T:
    """`stop` ends a request at once. Once `may_send` is false, one that is under way still gets its reply.

    The client's own retries would also repeat a request that has run out of credit.
    """
    from tenacity import AsyncRetrying, RetryCallState, wait_exponential, wait_random

    def may_pass(state: RetryCallState) -> bool:
        error = state.outcome and state.outcome.exception()
        if isinstance(error, PassingError):
            return state.attempt_number < ATTEMPTS
        return isinstance(error, UnreachableError) and state.attempt_number < ATTEMPTS_TO_REACH

    def pause(state: RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        if isinstance(error, PassingError) and error.seconds is not None:
            return min(error.seconds, LONGEST_WAIT)
        return wait_exponential(FIRST_WAIT, LONGEST_WAIT)(state) + wait_random(0, FIRST_WAIT / 2)(state)

    async def in_turn() -> T:
        # A local server would queue the request itself, and the deadline would pass while it waited.
        turn = _turns(os.getpid(), settings.server, settings.workers) if settings.is_local else nullcontext()
        async with turn:
            if not may_send():
                raise StoppedError
            return await _attempt(settings, send, settings.deadline, model, api)

    async def sleep(seconds: float) -> None:
        until = time.monotonic() + seconds
        while may_send() and (left := until - time.monotonic()) > 0:
            await asyncio.sleep(min(left, STOP_SECONDS))

    return _run(lambda: AsyncRetrying(retry=may_pass, wait=pause, sleep=sleep)(in_turn), stop)


def glance(settings: Settings, send: Callable[[], Awaitable[T]], seconds: float = GLANCE_SECONDS) -> T:
    """One try at something that needs no work of the model's, and so does not wait its turn."""
    return _run(lambda: _attempt(settings, send, min(seconds, settings.deadline), ""), None)


def _run(work: Callable[[], Awaitable[T]], stop: threading.Event | None) -> T:
    async def task() -> T:
        return await work()

    if stop and stop.is_set():
        raise StoppedError
    with _starting:
        loop = _loop(os.getpid())
    future = asyncio.run_coroutine_threadsafe(task(), loop)
    try:
        while not wait([future], STOP_SECONDS).done:
            if stop and stop.is_set():
                raise StoppedError
        return future.result()
    finally:
        future.cancel()  # which closes the connection, after Ctrl-C too


async def _attempt(
    settings: Settings, send: Callable[[], Awaitable[T]], seconds: float, model: str, api: Feature | None = None
) -> T:
    try:
        async with asyncio.timeout(seconds):  # of the whole request, so that a trickle ends too
            return await send()
    except TimeoutError:
        raise ModelError("The model did not answer within {seconds} seconds.", seconds=f"{seconds:g}") from None
    except YomitokiError:
        raise
    except Exception as error:
        if is_unreachable(error):
            host = urlsplit(settings.server).netloc.rpartition("@")[2]
            raise UnreachableError("The server at {host} cannot be reached.", host=host) from None
        if refusal := refusal_in(error):
            raise explain(refusal, settings, model or settings.model, api) from None
        raise ModelError("The server's reply is not in the form of its API. Check its address.") from error


# Each is kept by process, since a forked one has the parent's objects but not its thread.


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True, name="model requests").start()
    return loop


@cache
def _turns(process: int, server: str, workers: int) -> asyncio.Semaphore:
    return asyncio.Semaphore(workers)
