"""Locks as leases. A holder renews theirs, so that of a dead or stalled process runs out."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from uuid import uuid4

from ...base.digests import digest
from ...base.errors import StoreError
from .cassandra_connection import Connection

LEASE_SECONDS = 30
RENEWALS = 4  # within that time
# Between tries, in seconds.
FIRST_WAIT = 0.01
LONGEST_WAIT = 0.5
ID_LENGTH = 32
# Only `holder` expires. A row without one shows that its lease ran out, and was not given back.
MARK = "INSERT INTO yomitoki_locks (id) VALUES (?)"
HOLD = "UPDATE yomitoki_locks USING TTL ? SET holder = ? WHERE id = ?"
TAKE = f"BEGIN BATCH {MARK} IF NOT EXISTS; {HOLD}; APPLY BATCH"
TAKE_OVER = f"BEGIN BATCH {MARK}; {HOLD} IF holder = null; APPLY BATCH"
HOLDER = "SELECT holder FROM yomitoki_locks WHERE id = ?"


class LostLeaseError(StoreError):
    """The write was not sent."""


@dataclass(frozen=True)
class _Lease:
    issuer: "Leases"
    id: str
    holder: str


_held: ContextVar[tuple[_Lease, ...]] = ContextVar("held", default=())


class Leases:
    def __init__(self, db: Connection, fence: Callable[[], None]) -> None:
        """`fence` must defeat every change that is on its way."""
        self._db = db
        self._fence = fence

    @contextmanager
    def holding(self, name: str) -> Iterator[None]:
        lease = _Lease(self, digest(name, length=ID_LENGTH), uuid4().hex)
        is_taken_over = self._take(lease)
        ended = threading.Event()
        threading.Thread(target=self._renew, args=(lease, ended), daemon=True).start()
        before = _held.set((*_held.get(), lease))
        try:
            if is_taken_over:
                self._fence()
            yield
        finally:
            _held.reset(before)
            ended.set()
            with suppress(StoreError):  # then it runs out
                self._db.run("DELETE FROM yomitoki_locks WHERE id = ? IF holder = ?", lease.id, lease.holder)

    def check(self) -> None:
        """Before a write: the caller must still hold every lease that it has taken."""
        own = [lease for lease in _held.get() if lease.issuer is self]
        found = self._db.run_all(self._db.bound(HOLDER, lease.id) for lease in own)
        if any(rows != [(lease.holder,)] for lease, rows in zip(own, found, strict=True)):
            raise LostLeaseError("This work stalled and lost its lock, so its last change was not saved. Try again.")

    def _take(self, lease: _Lease) -> bool:
        """Waits for it. True if its last holder never gave it back."""
        wait = FIRST_WAIT
        is_taken_over = False
        while (rows := self._db.run(HOLDER, lease.id)) != [(lease.holder,)]:
            if rows and rows != [(None,)]:
                time.sleep(random.uniform(0, wait))
                wait = min(2 * wait, LONGEST_WAIT)
            else:
                is_taken_over |= bool(rows)
                self._db.run(TAKE_OVER if rows else TAKE, lease.id, LEASE_SECONDS, lease.holder, lease.id)
        return is_taken_over

    def _renew(self, lease: _Lease, ended: threading.Event) -> None:
        while not ended.wait(LEASE_SECONDS / RENEWALS):
            with suppress(StoreError):
                self._db.run(f"{HOLD} IF holder = ?", LEASE_SECONDS, lease.holder, lease.id, lease.holder)
