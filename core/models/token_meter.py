"""Counting the tokens that a task is billed, and keeping them under a cap."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..base.answer import Usage
from .model_errors import FatalModelError

FIRST_REPLY_SHARE = 0.3  # of its limit, that must be left for a reply before any has been seen
ROUNDED_TO = 100  # tokens, in a message


class CapReachedError(FatalModelError):
    def __init__(self, needed: float) -> None:
        count = f"{math.ceil(needed / ROUNDED_TO) * ROUNDED_TO:,}"
        super().__init__("The next request would pass the cap on tokens. It needs about {count}.", count=count)


class Meter:
    def __init__(self, cap: int | None = None) -> None:
        self.usage = Usage()
        self._cap = cap
        self._changed = threading.Condition()
        self._reserved = 0
        self._billed_share = 0.0  # the most that a prompt has been billed, over what we estimated
        self._longest_reply = 0

    def count(self, usage: Usage, estimated_input: int) -> None:
        with self._changed:
            self.usage += usage
            self._billed_share = max(self._billed_share, usage.input_tokens / max(estimated_input, 1))
            self._longest_reply = max(self._longest_reply, usage.output_tokens)

    @contextmanager
    def reserve(self, estimated_input: int, limit: int) -> Iterator[int]:
        """Holds the most that a request can cost while it is in flight, and gives the reply limit that is left."""
        if self._cap is None:
            yield limit
            return
        with self._changed:
            while True:
                prompt = round(estimated_input * (self._billed_share or 1))
                left = self._cap - self.usage.tokens - self._reserved - prompt
                worst = max(limit, self._longest_reply)  # a server may ignore the limit
                # The first request goes alone, to show how this server counts.
                if not self._reserved or (self.usage.requests and left >= worst):
                    break
                self._changed.wait()
            least = max(self._longest_reply if self.usage.requests else limit * FIRST_REPLY_SHARE, 1)
            if left < least:
                raise CapReachedError(prompt + least)
            self._reserved += prompt + worst
        try:
            yield min(limit, left)
        finally:
            with self._changed:
                self._reserved -= prompt + worst
                self._changed.notify_all()
