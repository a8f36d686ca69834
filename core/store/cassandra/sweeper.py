"""Deleting the values that nothing refers to: those that a change replaced, and all of one that was never made."""

import time

from .book_indexes import BookIndexes
from .cassandra_connection import Connection
from .drafts import DRAFT_SECONDS, Draft
from .graph_rows import GraphRows
from .heads import Heads
from .journal import Journal
from .leases import Leases
from .pieces import Pieces, Value
from .record_rows import LARGE_RECORD, RecordRows


class Sweeper:
    def __init__(self, db: Connection, journal: Journal, heads: Heads, leases: Leases) -> None:
        self._db = db
        self._journal = journal
        self._heads = heads
        self._leases = leases
        self._collect_at = 0.0

    def collect(self) -> None:
        """What killed processes have left. It looks at most once in a draft's lifetime."""
        if time.monotonic() < self._collect_at:
            return
        self._collect_at = time.monotonic() + DRAFT_SECONDS
        for draft in Draft.abandoned(self._db):
            draft.condemn()
            self._journal.fence()  # its writer may only have stalled
            self.sweep(draft)

    def sweep(self, draft: Draft) -> None:
        """For a draft whose change has been made, or never will be."""
        in_use: set[Value] = set()
        for record in {value.holder for value in draft.noted if value.name == LARGE_RECORD}:
            if (row := RecordRows(self._db).read(record)) and row.large:
                in_use.add(row.large)
        for book in {value.holder for value in draft.noted if value.holder and value.name != LARGE_RECORD}:
            if head := self._heads.read(book):
                in_use.update(head.contents)
            else:
                self._clear_graph(book)
        tables = (Pieces(self._db), BookIndexes(self._db))
        self._db.run_all(one for value in draft.noted - in_use for table in tables for one in table.deletions(value))
        draft.end()

    def _clear_graph(self, book: str) -> None:
        with self._leases.holding(f"graph:{book}"):
            if not self._heads.read(book):  # it may have been added again
                GraphRows(self._db).clear(book)
