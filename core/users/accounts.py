"""Sign-in by password. The shared password lets people in, and each one's own keeps their name theirs."""

import hashlib
import hmac
import secrets
import unicodedata

from ..base.errors import InputError
from ..store.protocol import Store

SHORTEST = 6


def sign_in(store: Store, expected: str, shared: str, name: str, own: str) -> str:
    """The person's identity. The first to use a name sets its password."""
    if not hmac.compare_digest(shared.encode(), expected.encode()):
        raise InputError("That is not this library's password.")
    name = unicodedata.normalize("NFKC", name).strip().casefold()
    if not 0 < len(name) <= 80 or len(own) < SHORTEST:
        raise InputError("Give a name, and a password of your own of at least 6 characters.")
    with store.lock(f"account:{name}"):
        saved = store.get("account", name)
        salt = saved.partition(":")[0] if saved else secrets.token_hex(16)
        hashed = f"{salt}:{hashlib.scrypt(own.encode(), salt=salt.encode(), n=2**14, r=8, p=1).hex()}"
        if saved is None:
            store.put("account", name, hashed)
        elif not hmac.compare_digest(saved, hashed):
            raise InputError("That name is taken, and its password is another.")
    return f"password:{name}"
