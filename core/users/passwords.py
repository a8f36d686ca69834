"""Hashing passwords, and slowing down guesses at them."""

import hashlib
import hmac
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from pydantic import TypeAdapter

from ..base.errors import InputError
from ..store.protocols import RecordStore
from .records import Records

SHORTEST = 6
FREE_TRIES = 3
FREE_TRIES_AN_ADDRESS = 100  # a whole class may share one
NO_PASSWORD = "no password"  # in place of a hash: it keeps the name taken, and matches nothing
FIRST_WAIT = 5  # seconds
LONGEST_WAIT = 300  # longer, and a prank would lock a classmate out for the lesson
FORGOTTEN_AFTER = 3600
HASHER = PasswordHasher()
FORMAT_1_SCRYPT = {"n": 2**14, "r": 8, "p": 1}


def hashed(password: str) -> str:
    if len(password) < SHORTEST:
        raise InputError("Choose a password of at least {count} characters.", count=SHORTEST)
    return HASHER.hash(password)


def is_outdated(saved: str) -> bool:
    """Format 1's scrypt, which only the password itself can replace."""
    return not saved.startswith("$argon2")


def matches(saved: str, password: str) -> bool:
    if is_outdated(saved):
        salt, _, expected = saved.encode().partition(b":")
        found = hashlib.scrypt(password.encode(), salt=salt, **FORMAT_1_SCRYPT).hex().encode()
        return hmac.compare_digest(expected, found)
    try:
        return HASHER.verify(saved, password)
    except (VerificationError, InvalidHashError):
        return False


@dataclass(frozen=True)
class Failures:
    count: int
    last: float


FAILURES = TypeAdapter(Failures)


class Guesses:
    """Counted in the store, so that neither a new tab nor another process starts afresh."""

    def __init__(self, store: RecordStore) -> None:
        self._store = store
        self._failures = Records(store, "wrong passwords", FAILURES)

    def attempt(self, door: str, is_right: Callable[[], bool], free_tries: int = FREE_TRIES) -> bool:
        with self._store.lock(f"guess:{door}"):
            now = time.time()
            earlier = self._failures.get(door)
            if earlier is None or now - earlier.last > FORGOTTEN_AFTER:
                earlier = Failures(0, now)
            if earlier.count >= free_tries:
                wait = min(FIRST_WAIT * 2 ** (earlier.count - free_tries), LONGEST_WAIT)
                if (left := math.ceil(earlier.last + wait - now)) > 0:
                    raise InputError("Too many wrong passwords. Try again in {count} seconds.", count=left)
            if not is_right():
                self._failures.put(door, Failures(earlier.count + 1, now))
                return False
            if earlier.count:
                self.forget(door)
            return True

    def forget(self, door: str) -> None:
        self._failures.delete(door)
