"""A library in one SQLite file."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from ..base.errors import NO_NEO4J, InputError, StoreError
from ..base.types import Book, Fact, Graph, digest
from . import codec
from .migrations import MIGRATIONS
from .protocol import Batches, Entry, Part, check_version, removed

APPLICATION_ID = 0x594F4D49  # YOMI
BUSY_SECONDS = 60


class SqliteStore:
    runs_cypher = False

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.location = str(self.path)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._failure(error) from None
        self._migrate()

    def _migrate(self) -> None:
        with self._connect() as db:
            if self._version(db) == len(MIGRATIONS):
                return
            db.execute("PRAGMA auto_vacuum = FULL")
            db.execute("BEGIN IMMEDIATE")
            for statements in MIGRATIONS[self._version(db) :]:  # read again: another process may have been first
                for statement in statements:
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
            db.execute("COMMIT")

    def _version(self, db: sqlite3.Connection) -> int:
        version, owner, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise StoreError("{path} is not a Yomitoki library.", path=self.location)
        check_version(version)
        return int(version)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        """A connection for each call costs little and suits any thread. Closing it rolls back what is open."""
        try:
            with closing(sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None)) as db:
                db.execute("PRAGMA foreign_keys = ON")
                yield db
        except sqlite3.Error as error:
            raise self._failure(error) from None

    @contextmanager
    def _change(self, book: str | None = None) -> Iterator[sqlite3.Connection]:
        with self._connect() as db:
            db.execute("BEGIN IMMEDIATE")
            if book and not db.execute("SELECT 1 FROM books WHERE id = ?", (book,)).fetchone():
                raise removed()
            yield db
            db.execute("UPDATE library SET revision = ?", (uuid4().hex,))
            db.execute("COMMIT")

    def _rows(self, statement: str, *values: object) -> list[Any]:
        with self._connect() as db:
            return db.execute(statement, values).fetchall()

    def _failure(self, error: Exception) -> StoreError:
        name, path = getattr(error, "sqlite_errorname", ""), self.location
        if name.startswith("SQLITE_FULL") or name == "SQLITE_IOERR_WRITE" or getattr(error, "errno", 0) == 28:
            return StoreError("The disk that holds {path} is full. Nothing was changed.", path=path)
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")) or isinstance(error, OSError):
            return StoreError("The library at {path} is read-only or cannot be opened.", path=path)
        if name.startswith("SQLITE_BUSY"):
            return StoreError("Another program is keeping the library at {path} locked.", path=path)
        return self._damaged(str(error))

    def _damaged(self, reason: str) -> StoreError:
        return StoreError(
            "The library at {path} is damaged ({reason}). Restore a backup.", path=self.location, reason=reason
        )

    def _opened(self, sealed: object) -> bytes:
        if not isinstance(sealed, bytes) or _sealed(data := sealed[:-4]) != sealed:
            raise self._damaged("checksum")
        return data

    def revision(self) -> str:
        return str(self._rows("SELECT revision FROM library")[0][0])

    def entries(self) -> list[Entry]:
        rows = self._rows(
            "SELECT details, revision, embedder FROM books LEFT JOIN vectors ON book = id ORDER BY number"
        )
        return [
            Entry(codec.load_book(self._opened(details).decode()), revision, embedder or "")
            for details, revision, embedder in rows
        ]

    def add_book(self, book: Book, parts: Mapping[Part, bytes], facts: Batches, graph: Callable[[], Graph]) -> None:
        batches = [(book.id, key, _sealed(codec.dump_facts(batch))) for key, batch in facts.items()]
        with self._change() as db:
            row = db.execute(
                "INSERT INTO books VALUES (NULL, ?, ?, ?) ON CONFLICT DO NOTHING",
                (book.id, _sealed(codec.dump_book(book).encode()), uuid4().hex),
            )
            if row.rowcount:
                db.execute("INSERT INTO terms (rowid, words) VALUES (?, ?)", (row.lastrowid, parts["terms"].decode()))
                db.executemany(
                    "INSERT INTO parts VALUES (?, ?, ?)",
                    [(book.id, name, _sealed(data)) for name, data in parts.items()],
                )
                db.executemany("INSERT INTO facts VALUES (?, ?, ?)", batches)

    def update_book(self, book: Book) -> None:
        with self._change(book.id) as db:
            db.execute("UPDATE books SET details = ? WHERE id = ?", (_sealed(codec.dump_book(book).encode()), book.id))

    def remove_book(self, book: str) -> None:
        with self._change(book) as db:
            db.execute("DELETE FROM terms WHERE rowid IN (SELECT number FROM books WHERE id = ?)", (book,))
            db.execute("DELETE FROM books WHERE id = ?", (book,))

    def part(self, book: str, name: Part) -> bytes:
        for (data,) in self._rows("SELECT data FROM parts WHERE book = ? AND name = ?", book, name):
            return self._opened(data)
        raise removed()

    def facts(self, book: str) -> Batches:
        rows = self._rows("SELECT key, data FROM facts WHERE book = ? ORDER BY key", book)
        return {key: codec.load_facts(self._opened(data)) for key, data in rows}

    def put_facts(self, book: str, key: str, facts: Sequence[Fact]) -> None:
        with self._change(book) as db:
            db.execute("DELETE FROM facts WHERE book = ? AND key = ?", (book, key))
            if facts:
                db.execute("INSERT INTO facts VALUES (?, ?, ?)", (book, key, _sealed(codec.dump_facts(facts))))
            db.execute("UPDATE books SET revision = ? WHERE id = ?", (uuid4().hex, book))

    def mirror_graph(self, book: str, revision: str, graph: Callable[[], Graph]) -> None:
        """The facts are all that SQLite keeps."""

    def vectors(self, book: str, embedder: str) -> bytes | None:
        rows = self._rows("SELECT data FROM vectors WHERE book = ? AND embedder = ?", book, embedder)
        return self._opened(rows[0][0]) if rows else None

    def put_vectors(self, book: str, embedder: str, vectors: bytes) -> None:
        mean = codec.load_vectors(vectors).mean(axis=0)
        mean = codec.dump_vectors(mean / max(float(mean @ mean) ** 0.5, 1e-9))
        with self._change(book) as db:
            db.execute(
                "INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?)", (book, embedder, _sealed(mean), _sealed(vectors))
            )

    def books_with(self, terms: Sequence[str], limit: int) -> list[str]:
        rows = self._rows(
            """SELECT id FROM (SELECT rowid, rank FROM terms WHERE terms MATCH ? ORDER BY rank LIMIT ?) AS found
               JOIN books ON number = found.rowid ORDER BY found.rank, number""",
            " OR ".join(terms) or '""',
            limit,
        )
        return [book for (book,) in rows]

    def books_near(self, embedder: str, vector: Sequence[float], limit: int) -> list[str]:
        rows = self._rows("SELECT book, mean FROM vectors WHERE embedder = ?", embedder)
        nearness = {book: float(codec.load_vectors(self._opened(mean)) @ vector) for book, mean in rows}
        return sorted(nearness, key=nearness.__getitem__, reverse=True)[:limit]

    def cypher(self, statement: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
        raise InputError(NO_NEO4J)

    def get(self, kind: str, key: str) -> str | None:
        rows = self._rows("SELECT value FROM records WHERE kind = ? AND key = ?", kind, key)
        return str(rows[0][0]) if rows else None

    def put(self, kind: str, key: str, value: str) -> None:
        self._rows("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", kind, key, value)

    def delete(self, kind: str, key: str) -> None:
        self._rows("DELETE FROM records WHERE kind = ? AND key = ?", kind, key)

    def records(self, kind: str | None = None) -> Iterator[tuple[str, str, str]]:
        kinds = [kind] if kind else [name for (name,) in self._rows("SELECT DISTINCT kind FROM records ORDER BY kind")]
        for name in kinds:
            yield from self._rows("SELECT kind, key, value FROM records WHERE kind = ? ORDER BY key", name)

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        from filelock import FileLock

        lock = FileLock(self.path.parent / "locks" / digest(name))
        try:
            lock.acquire()
        except OSError as error:
            raise self._failure(error) from None
        try:
            yield
        finally:
            lock.release()

    def close(self) -> None:
        """No connection outlives its call."""


def _sealed(data: bytes) -> bytes:
    """SQLite does not notice a changed byte inside a value, and a changed text would be quoted as the book's."""
    return data + zlib.crc32(data).to_bytes(4)
