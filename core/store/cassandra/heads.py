"""A book's one row: its details, and which values are its parts, facts and vectors now."""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, Self
from uuid import uuid4

from pydantic import TypeAdapter

from ...base.book import Book
from .. import codec
from ..damage import Damage, DamageLog
from ..protocols import Entry
from .cassandra_connection import Connection, Statement
from .pieces import Value

Section = Literal["part", "facts", "vectors"]
CONTENTS = TypeAdapter(list[Value])


def name_in(section: Section, name: str) -> str:
    return f"{section}:{name}"


@dataclass(frozen=True)
class Head:
    book: str
    added: int  # which orders the books
    revision: str = ""
    title: str = ""  # these two are for people who read the table
    author: str = ""
    details: bytes = b""
    stamp: bytes = b""
    contents: list[Value] = field(default_factory=list)

    def section(self, section: Section) -> dict[str, Value]:
        """In the order of their names."""
        prefix = name_in(section, "")
        own = {value.name.removeprefix(prefix): value for value in self.contents if value.name.startswith(prefix)}
        return dict(sorted(own.items()))

    def describing(self, book: Book) -> Self:
        details = zlib.compress(codec.dump_book(book).encode())  # which gives it a checksum too
        return replace(self, title=book.title, author=book.author, details=details)

    def without(self, section: Section, names: Iterable[str]) -> Self:
        gone = {name_in(section, name) for name in names}
        return replace(self, contents=[value for value in self.contents if value.name not in gone])

    def holding(self, values: Iterable[Value]) -> Self:
        return replace(self, contents=list({value.name: value for value in (*self.contents, *values)}.values()))

    def revised(self) -> Self:
        return replace(self, revision=uuid4().hex)


class Heads:
    def __init__(self, db: Connection, damage: DamageLog) -> None:
        self._db = db
        self._damage = damage

    def read(self, book: str) -> Head | None:
        statement = "SELECT added, revision, title, author, details, stamp, contents FROM yomitoki_books WHERE book = ?"
        for added, revision, title, author, details, stamp, packed in self._db.run(statement, book) if book else ():
            head = Head(book, added, revision, title, author, details or b"", stamp or b"")
            with suppress(*codec.UNREADABLE):  # without it the book has no text, which a check reports
                return head.holding(CONTENTS.validate_json(zlib.decompress(packed)))
            return head
        return None

    def entries(self, only: str | None) -> list[Entry]:
        every = "SELECT added, book, revision, details, stamp, embedders FROM yomitoki_books"
        rows = self._db.run(f"{every} WHERE book = ?", only) if only else self._db.run(every)
        entries = []
        for _, book, revision, details, stamp, embedders in sorted(rows, key=lambda row: row[0] or 0):
            try:
                found = codec.load_book(zlib.decompress(details).decode())
                entries.append(Entry(found, revision, codec.load_stamp(stamp), frozenset(embedders or ())))
            except codec.UNREADABLE:
                self._damage.note(Damage(book, "details"))
        return entries

    def write(self, book: str, head: Head | None, change_number: int) -> Statement:
        """The number is its timestamp, so that neither a wrong clock nor a late writer can bring back an old head."""
        if head is None:
            return self._db.bound("DELETE FROM yomitoki_books USING TIMESTAMP ? WHERE book = ?", change_number, book)
        return self._db.bound(
            """INSERT INTO yomitoki_books (book, added, revision, title, author, details, stamp, embedders, contents)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) USING TIMESTAMP ?""",
            *(book, head.added, head.revision, head.title, head.author, head.details, head.stamp),
            set(head.section("vectors")),
            zlib.compress(CONTENTS.dump_json(head.contents)),
            change_number,
        )
