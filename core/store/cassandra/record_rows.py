"""The records' table. Each record is a partition, and a large one names a value in pieces."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...base.digests import digest
from ...base.errors import StoreError
from ..damage import DamageLog, checksum
from .cassandra_connection import Connection, Row, Statement
from .drafts import Draft
from .pieces import Pieces, Value

ID_LENGTH = 32
LONGEST_IN_A_ROW = 100_000  # characters
LARGE_RECORD = "record"  # the name of its value
SELECT = "SELECT kind, key, value, large, checksum, WRITETIME(kind) FROM yomitoki_records"
CLOCK_WAITS = (0, 0.05, 0.25, 1, 4)  # seconds, for this machine's clock to pass another's


def is_large(value: str | None) -> bool:
    return len(value or "") > LONGEST_IN_A_ROW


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

    @classmethod
    def of(cls, kind: str, key: str, value: str | None) -> "RecordRow":
        return cls(kind, key, value, None, checksum(kind, key, value or ""), timestamp=0)

    @property
    def id(self) -> str:
        return record_id(self.kind, self.key)

    def in_pieces(self, draft: Draft) -> "RecordRow":
        """If it is large."""
        if self.value and is_large(self.value):
            return replace(
                self, value="", large=draft.write(self.id, {LARGE_RECORD: self.value.encode()})[LARGE_RECORD]
            )
        return self


class RecordRows:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def read(self, record: str) -> RecordRow | None:
        return next(map(_record_row, self._db.run(f"{SELECT} WHERE id = ?", record)), None)

    def of_kind(self, kind: str | None) -> list[RecordRow]:
        rows = self._db.run(f"{SELECT} WHERE kind = ?", kind) if kind else self._db.run(SELECT)
        return sorted(map(_record_row, rows), key=lambda row: (row.kind, row.key))

    def value_of(self, row: RecordRow | None, damage: DamageLog) -> str | None:
        if row is None:
            return None
        value = row.value or ""
        if row.large:
            (data,) = Pieces(self._db).read([row.large])
            if not row.large.matches(data) and (latest := self.read(row.id)) != row:
                return self.value_of(latest, damage)
            value = data.decode(errors="replace")
        return damage.checked(row.kind, row.key, value, row.checksum)

    def set(self, row: RecordRow, old: RecordRow | None, check: Callable[[], None]) -> None:
        """A deletion by a machine whose clock is ahead cannot be seen, and hides a new record. So that is read back."""
        for wait in CLOCK_WAITS:
            time.sleep(wait)
            # Stamped before the check, so that a holder who stalls after it cannot overwrite the next one.
            stamped = self._after(old, row)
            check()
            self._db.run_all([self.write(stamped)])
            if old or self.read(row.id):
                return
        raise StoreError("This was not saved, because this machine's clock is behind another's. Set them right.")

    def replacing(self, row: RecordRow, draft: Draft) -> RecordRow:
        """The row as part of a change."""
        old = self.read(row.id)
        draft.note([old.large] if old and old.large else ())
        return self._after(old, row)

    def _after(self, old: RecordRow | None, row: RecordRow) -> RecordRow:
        """Later than the old row, by whatever clock. A deletion is only just later, so it hides as little as it can."""
        least = old.timestamp + 1 if old else 0
        return replace(row, timestamp=least if row.value is None else max(self._db.timestamp(), least))

    def write(self, row: RecordRow) -> Statement:
        if row.value is None:
            return self._db.bound("DELETE FROM yomitoki_records USING TIMESTAMP ? WHERE id = ?", row.timestamp, row.id)
        return self._db.bound(
            """INSERT INTO yomitoki_records (id, kind, key, value, large, checksum) VALUES (?, ?, ?, ?, ?, ?)
               USING TIMESTAMP ?""",
            *(row.id, row.kind, row.key, row.value),
            row.large.dump() if row.large else "",  # a null would be a tombstone
            row.checksum,
            row.timestamp,
        )


def _record_row(row: Row) -> RecordRow:
    kind, key, value, large, checksum, timestamp = row
    return RecordRow(kind, key, value or "", Value.load(large) if large else None, checksum, timestamp)
