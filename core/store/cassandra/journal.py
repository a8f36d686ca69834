"""The library's one pointer. A change is written in full, and is made by switching the pointer to it.

It is then copied into the books' and records' rows: by its writer, or if that dies by whoever reads next.
"""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

from pydantic import ConfigDict, TypeAdapter

from ...base.errors import StoreError
from ..own_changes import REMEMBERED, ChangeLog
from .cassandra_connection import Connection
from .drafts import Draft
from .heads import Head, Heads
from .pieces import Pieces, Value
from .record_rows import RecordRow, RecordRows

CHANGES_A_RUN = 10_000  # which is one partition
LONGEST_WAIT = 0.05  # seconds, after another process was first
LIBRARY = "id = 'library'"


@dataclass(frozen=True)
class Change:
    __pydantic_config__ = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    heads: dict[str, Head | None] = field(default_factory=dict)  # none removes a book
    records: list[RecordRow] = field(default_factory=list)


@dataclass(frozen=True)
class Pointer:
    number: int
    revision: str
    change: str  # its value, or empty if it changes nothing


CHANGE = TypeAdapter(Change)


class Journal:
    def __init__(self, db: Connection, heads: Heads, records: RecordRows, changes: ChangeLog) -> None:
        self._db = db
        self._heads = heads
        self._records = records
        self._changes = changes
        self._settled: Pointer | None = None
        self._settling = threading.Lock()
        self._committing = threading.Lock()  # threads that queue here do not defeat each other's transactions

    def format(self) -> int:
        if not self._db.has_table("yomitoki_library"):
            return 0
        return max(
            (found for (found,) in self._db.run(f"SELECT format FROM yomitoki_library WHERE {LIBRARY}")), default=0
        )

    def raise_format(self, version: int) -> None:
        self._db.run(
            """INSERT INTO yomitoki_library (id, format, number, revision, change) VALUES ('library', 0, 0, ?, '')
               IF NOT EXISTS""",
            uuid4().hex,
        )
        self._db.run(f"UPDATE yomitoki_library SET format = ? WHERE {LIBRARY} IF format < ?", version, version)

    def settle(self) -> Pointer:
        """The pointer, once the rows show its change."""
        rows = self._db.run(f"SELECT number, revision, change FROM yomitoki_library WHERE {LIBRARY}")
        if not rows:
            raise StoreError("The library's tables in Cassandra have been emptied. Start Yomitoki again.")
        pointer = Pointer(*rows[0])
        if pointer != self._settled:
            with self._settling:
                self._catch_up(pointer)
        return pointer

    def commit(self, draft: Draft, plan: Callable[[int], Change | None], check: Callable[[], None]) -> None:
        """`plan` is given the change's number, and is asked again if another change comes first."""
        with self._committing:
            while True:
                before = self.settle()
                if (change := plan(before.number + 1)) is None:
                    return
                value = draft.write("", {"change": CHANGE.dump_json(change)})["change"]
                # Whoever takes a lease over, or collects the draft, moves the pointer. So these hold at the switch.
                draft.check()
                check()
                if self._switch(before, value.dump()):
                    return

    def fence(self) -> None:
        """Defeats every change that has been checked and not yet made. Any other that comes first does that too."""
        self._switch(self.settle(), "")

    def _switch(self, before: Pointer, change: str) -> bool:
        after = Pointer(before.number + 1, uuid4().hex, change)
        self._db.run(
            f"UPDATE yomitoki_library SET number = ?, revision = ?, change = ? WHERE {LIBRARY} IF number = ?",
            *(after.number, after.revision, after.change, before.number),
        )
        # The reply cannot tell: a switch that timed out and was sent again is refused for having been made.
        if self.settle() == after or after.revision in dict(self._logged(after.number, after.number)):
            return True
        time.sleep(random.uniform(0, LONGEST_WAIT))
        return False

    def _catch_up(self, pointer: Pointer) -> None:
        known = self._settled
        if known and known.number >= pointer.number:
            return
        if not self._logged(pointer.number, pointer.number):
            self._apply(pointer)
        if known and pointer.number - known.number <= REMEMBERED:
            before = known.revision
            for revision, books in self._logged(known.number + 1, pointer.number):
                self._changes.note(before, revision, *books)
                before = revision
        self._settled = pointer

    def _apply(self, pointer: Pointer) -> None:
        """Done twice, or late, it does nothing: every write has the timestamp that it had the first time."""
        change = Change()
        if pointer.change:
            value = Value.load(pointer.change)
            (data,) = Pieces(self._db).read([value])
            if not value.matches(data):
                if self._logged(pointer.number, pointer.number):  # its writer has finished, and deleted it
                    return
                raise StoreError("The last change to the library in Cassandra is damaged. Restore a backup elsewhere.")
            change = CHANGE.validate_json(data)
        # The records first, so that no reader meets a new text without its spoiler guard.
        self._db.run_all(map(self._records.write, change.records))
        self._db.run_all(self._heads.write(book, head, pointer.number) for book, head in change.heads.items())
        self._db.run(
            "INSERT INTO yomitoki_changes (run, number, revision, books) VALUES (?, ?, ?, ?)",
            *(pointer.number // CHANGES_A_RUN, pointer.number, pointer.revision, list(change.heads)),
        )

    def _logged(self, first: int, last: int) -> list[tuple[str, list[str]]]:
        """The revision and the books of each of these changes that the rows show."""
        statement = "SELECT revision, books FROM yomitoki_changes WHERE run = ? AND number >= ? AND number <= ?"
        runs = range(first // CHANGES_A_RUN, last // CHANGES_A_RUN + 1)
        found = self._db.run_all(self._db.bound(statement, run, first, last) for run in runs)
        return [(revision, books or []) for rows in found for revision, books in rows]
