"""Replies that are paid for once, and which book each is about, so that they can leave the library with it."""

from contextlib import suppress
from typing import ClassVar, Protocol

from pydantic import BaseModel

from ..base.errors import StoreError

KEY_LENGTH = 32
REPLY = "reply"
SAME_PEOPLE = "same people"
PAID_FOR = "paid for:"  # and a book's id. Its keys are a record's kind and key, with a colon between.


class SavedReply(BaseModel):
    # Part of the key under which it is saved. Changing it makes everybody pay again.
    saved_as: ClassVar[str]


class Cache(Protocol):
    def get(self, kind: str, key: str) -> str | None: ...

    def put(self, kind: str, key: str, value: str) -> None: ...


def note_book(cache: Cache, book: str, kind: str, key: str) -> None:
    """Two copies of a text share their replies, so one reply may be noted for several books."""
    with suppress(StoreError):  # a read-only library can still use what it has
        if book and cache.get(PAID_FOR + book, f"{kind}:{key}") is None:
            cache.put(PAID_FOR + book, f"{kind}:{key}", "yes")
