"""The records' table. Each record is a partition, and a large one names a value in pieces."""

from dataclasses import dataclass

from ...base.digests import digest
from .cassandra_connection import Connection, Row, Statement
from .pieces import Value

ID_LENGTH = 32
LARGE_RECORD = "record"  # the name of its value
SELECT = "SELECT kind, key, value, large, checksum, WRITETIME(kind) FROM yomitoki_records"


def record_id(kind: str, key: str) -> str:
    return digest(kind, key, length=ID_LENGTH)


@dataclass(frozen=True)
class RecordRow:
    kind: str
    key: str
    value: str | None  # none deletes it
    large: Value | None  # which holds the value in its place
    checksum: int
    timestamp: int


class RecordRows:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def read(self, record: str) -> RecordRow | None:
        return next(map(_record_row, self._db.run(f"{SELECT} WHERE id = ?", record)), None)

    def of_kind(self, kind: str | None) -> list[RecordRow]:
        rows = self._db.run(f"{SELECT} WHERE kind = ?", kind) if kind else self._db.run(SELECT)
        return sorted(map(_record_row, rows), key=lambda row: (row.kind, row.key))

    def write(self, row: RecordRow) -> Statement:
        record = record_id(row.kind, row.key)
        if row.value is None:
            return self._db.bound("DELETE FROM yomitoki_records USING TIMESTAMP ? WHERE id = ?", row.timestamp, record)
        return self._db.bound(
            """INSERT INTO yomitoki_records (id, kind, key, value, large, checksum) VALUES (?, ?, ?, ?, ?, ?)
               USING TIMESTAMP ?""",
            *(record, row.kind, row.key, row.value),
            row.large.dump() if row.large else "",  # a null would be a tombstone
            row.checksum,
            row.timestamp,
        )


def _record_row(row: Row) -> RecordRow:
    kind, key, value, large, checksum, timestamp = row
    return RecordRow(kind, key, value or "", Value.load(large) if large else None, checksum, timestamp)
