"""Who is signed in. A browser holds a token, and the store only its digest."""

import hashlib
import secrets
import time
from dataclasses import dataclass

from pydantic import TypeAdapter

from ..store.protocols import RecordStore
from .records import Records

SIGN_INS = "sign-in"
SIGN_IN_SECONDS = 14 * 24 * 3600
TOKEN_BYTES = 32


@dataclass(frozen=True)
class SignIn:
    person: str  # the user's id
    ends: float


@dataclass(frozen=True)
class Visitor:
    """All that is known of someone who has not signed in."""

    address: str = ""
    browser: str = ""


SIGN_IN = TypeAdapter(SignIn)


class SignIns:
    def __init__(self, store: RecordStore) -> None:
        self._records = Records(store, SIGN_INS, SIGN_IN)

    def begin(self, user_id: str) -> str:
        for key, found in self._records.all().items():
            if found is None or found.ends < time.time():
                self._records.delete(key)
        token = secrets.token_urlsafe(TOKEN_BYTES)
        self._records.put(_key(token), SignIn(user_id, time.time() + SIGN_IN_SECONDS))
        return token

    def user_id_of(self, token: str) -> str | None:
        found = self._records.get(_key(token))
        return found.person if found and found.ends > time.time() else None

    def end(self, token: str) -> None:
        self._records.delete(_key(token))

    def end_all(self, user_id: str) -> None:
        for key, found in self._records.all().items():
            if found and found.person == user_id:
                self._records.delete(key)


def _key(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
