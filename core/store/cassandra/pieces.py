"""Values of any size, each cut into pieces. A value is written once, and never changes."""

import json
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from uuid import uuid4

from .cassandra_connection import Connection, Statement

PIECE_BYTES = 512 * 1024
KEY = "holder = ? AND value = ? AND piece = ?"


@dataclass(frozen=True)
class Value:
    holder: str  # a book's id, a record's, or none for a change
    name: str  # what it is to its holder
    id: str
    size: int
    checksum: int

    @classmethod
    def of(cls, holder: str, name: str, data: bytes) -> "Value":
        return cls(holder, name, uuid4().hex, len(data), zlib.crc32(data))

    @classmethod
    def load(cls, text: str) -> "Value":
        return cls(*json.loads(text))

    def dump(self) -> str:
        return json.dumps(astuple(self))

    def matches(self, data: bytes) -> bool:
        return len(data) == self.size and zlib.crc32(data) == self.checksum

    @property
    def keys(self) -> list[tuple[str, str, int]]:
        """Of its pieces."""
        return [(self.holder, self.id, piece) for piece in range(math.ceil(self.size / PIECE_BYTES))]


class Pieces:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def writes(self, value: Value, data: bytes) -> Iterator[Statement]:
        statement = "INSERT INTO yomitoki_pieces (holder, value, piece, data) VALUES (?, ?, ?, ?)"
        for number, key in enumerate(value.keys):
            yield self._db.bound(statement, *key, data[number * PIECE_BYTES : (number + 1) * PIECE_BYTES])

    def read(self, values: Sequence[Value]) -> list[bytes]:
        """What is there of each. It may have been deleted meanwhile, so ask whether it `matches`."""
        statement = f"SELECT data FROM yomitoki_pieces WHERE {KEY}"
        found = iter(self._db.run_all(self._db.bound(statement, *key) for value in values for key in value.keys))
        return [b"".join(data or b"" for _ in value.keys for (data,) in next(found)) for value in values]

    def deletions(self, value: Value) -> list[Statement]:
        return [self._db.bound(f"DELETE FROM yomitoki_pieces WHERE {KEY}", *key) for key in value.keys]
