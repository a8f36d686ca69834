"""A note of every value that a change writes or replaces, so that what a killed one leaves can be collected."""

from collections.abc import Iterable, Mapping
from uuid import uuid4

from ...base.errors import StoreError
from .cassandra_connection import Connection
from .pieces import Pieces, Value

DRAFT_SECONDS = 600  # after which a change is taken for dead, and can no longer be made


class Draft:
    def __init__(self, db: Connection, draft_id: str, noted: Iterable[Value] = ()) -> None:
        self._db = db
        self._id = draft_id
        self.noted = set(noted)

    @classmethod
    def begin(cls, db: Connection) -> "Draft":
        draft = cls(db, uuid4().hex)
        db.run("UPDATE yomitoki_drafts USING TTL ? SET alive = true WHERE id = ?", DRAFT_SECONDS, draft._id)
        return draft

    @classmethod
    def abandoned(cls, db: Connection) -> list["Draft"]:
        rows = db.run("SELECT id, alive, noted FROM yomitoki_drafts")
        return [cls(db, draft_id, map(Value.load, noted)) for draft_id, alive, noted in rows if not alive]

    def note(self, values: Iterable[Value]) -> None:
        if new := set(values) - self.noted:
            self.noted |= new
            self._db.run(
                "UPDATE yomitoki_drafts SET noted = noted + ? WHERE id = ?", set(map(Value.dump, new)), self._id
            )

    def write(self, holder: str, named: Mapping[str, bytes]) -> dict[str, Value]:
        """Nothing refers to them yet."""
        values = {name: Value.of(holder, name, data) for name, data in named.items()}
        self.note(values.values())
        pieces = Pieces(self._db)
        self._db.run_all(write for name, value in values.items() for write in pieces.writes(value, named[name]))
        return values

    def check(self) -> None:
        if self._db.run("SELECT alive FROM yomitoki_drafts WHERE id = ?", self._id) != [(True,)]:
            raise StoreError("This change took too long, and was not saved. Try again.")

    def condemn(self) -> None:
        """So that it is dead by every node's clock."""
        self._db.run("DELETE alive FROM yomitoki_drafts WHERE id = ?", self._id)

    def end(self) -> None:
        self._db.run("DELETE FROM yomitoki_drafts WHERE id = ?", self._id)
