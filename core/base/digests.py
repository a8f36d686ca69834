"""Short, stable digests, for ids and keys."""

import hashlib

ID_LENGTH = 12
FILE_DIGEST_LENGTH = 32


def digest(*parts: str, length: int = ID_LENGTH) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:length]


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:FILE_DIGEST_LENGTH]
