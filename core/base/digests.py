"""Short, stable digests, for ids and keys."""

import hashlib


def digest(*parts: str, length: int = 12) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:length]


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
