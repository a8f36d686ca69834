"""The files that the app's processes share, kept in a store on a server so that every machine has them."""

import base64
import zlib

from . import codec
from .protocols import OF_THE_SERVER, RecordStore


class RecordFiles:
    def __init__(self, store: RecordStore) -> None:
        self._store = store

    def read(self, folder: str, name: str) -> bytes | None:
        value = self._store.get(OF_THE_SERVER + folder, name)
        return None if value is None else _unpacked(value)

    def read_all(self, folder: str) -> dict[str, bytes]:
        return {name: _unpacked(value) for _, name, value in self._store.records(OF_THE_SERVER + folder)}

    def write(self, folder: str, name: str, data: bytes) -> None:
        self._store.put(OF_THE_SERVER + folder, name, base64.b64encode(zlib.compress(data, 1)).decode())

    def delete(self, folder: str, name: str) -> None:
        self._store.delete(OF_THE_SERVER + folder, name)


def _unpacked(value: str) -> bytes:
    """Empty if it is damaged."""
    try:
        return zlib.decompress(base64.b64decode(value))
    except codec.UNREADABLE:
        return b""
