"""Sign-in by password. The shared password lets people in, and each one's own keeps their name theirs."""

import hashlib
import hmac
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from ..base.errors import InputError
from ..store.protocol import Store

SHORTEST = 6
HASHER = PasswordHasher()


def sign_in(store: Store, expected: str, shared: str, name: str, own: str) -> str:
    """The person's identity. The first to use a name sets its password."""
    if not hmac.compare_digest(shared.encode(), expected.encode()):
        raise InputError("That is not this library's password.")
    name = unicodedata.normalize("NFKC", name).strip().casefold()
    if not 0 < len(name) <= 80 or len(own) < SHORTEST:
        raise InputError("Give a name, and a password of your own of at least 6 characters.")
    with store.lock(f"account:{name}"):
        saved = store.get("account", name)
        if saved is not None and not _matches(saved, own):
            raise InputError("That name is taken, and its password is another.")
        if saved is None or not saved.startswith("$argon2"):
            store.put("account", name, HASHER.hash(own))
    return f"password:{name}"


def _matches(saved: str, password: str) -> bool:
    if not saved.startswith("$argon2"):  # format 1's scrypt, which only the password itself can replace
        salt, _, expected = saved.encode().partition(b":")
        return hmac.compare_digest(
            expected, hashlib.scrypt(password.encode(), salt=salt, n=2**14, r=8, p=1).hex().encode()
        )
    try:
        return HASHER.verify(saved, password)
    except (VerificationError, InvalidHashError):
        return False
