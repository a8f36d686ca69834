"""The store protocol on SQLite."""

import errno
import shutil
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from ...base.book import Book
from ...base.digests import digest
from ...base.errors import NO_NEO4J, InputError, ReadOnlyError, StoreError
from ...base.facts import Fact
from ...base.private_files import ScratchFolder, make_private_file, make_private_folder
from ...base.story_graph import Graph
from .. import codec
from ..damage import Damage, DamagedError, DamageLog, checksum, damaged_book
from ..migrations import migrate
from ..own_changes import ChangeLog
from ..protocols import UNFINISHED, Batches, Entry, Part, Rewrite, changed_meanwhile, removed
from .rescue import copy_rows
from .sqlite_schema import SCHEMA

APPLICATION_ID = 0x594F4D49  # YOMI
BUSY_SECONDS = 60
SEAL_BYTES = 4  # the CRC-32 that ends a value
SHORTEST_VECTOR = 1e-9  # so that nothing is divided by zero
CHECKED_COLUMNS = ("kind", "key", "value")  # of a record
RECORDS = "SELECT key, CAST(value AS TEXT), checksum FROM records WHERE kind = ?"
PUT_RECORD = "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)"
DELETE_RECORD = "DELETE FROM records WHERE kind = ? AND key = ?"


class DiskFullError(StoreError):
    """The change that did not fit was not made."""


def temporary_store(location: str, near: Path) -> "SqliteStore":
    folder = ScratchFolder(near)
    store = SqliteStore(folder.path / "copy")
    store.location = location
    store.temporary = folder
    return store


class SqliteStore:
    runs_cypher = False

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.location = str(self.path)
        self.damage = DamageLog()
        self.changes = ChangeLog()
        self.read_only = False
        self.temporary: ScratchFolder | None = None
        try:
            make_private_folder(self.path.parent)
        except OSError as error:
            raise self.failure(error) from None

    def format(self) -> int:
        ((version, owner, tables),) = self._rows(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        )
        if tables and owner != APPLICATION_ID:
            raise StoreError("{path} is not a Yomitoki library.", path=self.location)
        return int(version)

    def change_schema(self, version: int) -> None:
        with self._connect() as db:
            db.execute("PRAGMA auto_vacuum = FULL")
            db.execute("BEGIN IMMEDIATE")
            if db.execute("PRAGMA user_version").fetchone()[0] >= version:
                return
            for statement in SCHEMA[version]:
                db.execute(statement)
            db.execute("INSERT INTO records (kind, key, value) VALUES (?, ?, 'yes')", (UNFINISHED, str(version)))
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {version}")
            db.execute("COMMIT")

    def seal(self) -> None:
        with self._connect() as db:
            db.create_function("checksum", len(CHECKED_COLUMNS), lambda *fields: checksum(*map(_text, fields)))
            fields = ", ".join(f"CAST({name} AS BLOB)" for name in CHECKED_COLUMNS)
            db.execute(f"UPDATE records SET checksum = checksum({fields}) WHERE checksum IS NULL")

    def is_sound(self) -> bool:
        try:
            with suppress(ReadOnlyError, DiskFullError):  # this one is written as a change
                self._rows("INSERT INTO terms (terms) VALUES ('integrity-check')")
            whole = self._rows("PRAGMA integrity_check") == [("ok",)] and not self._rows("PRAGMA foreign_key_check")
            return whole and len(self._rows("SELECT revision FROM library")) == 1
        except DamagedError:
            return False

    def rescued(self) -> "SqliteStore":
        copy = temporary_store(self.location, self.path.parent)
        migrate(copy)
        with self._connect() as db, copy._change() as fresh:
            db.execute("PRAGMA writable_schema = ON")  # which reads on past a damaged schema, or a file cut short
            copy_rows(db, fresh)
            for book, sealed in fresh.execute("SELECT book, data FROM parts WHERE name = 'terms'").fetchall():
                if (terms := _unsealed(sealed)) is not None:
                    _write(fresh, book, {"terms": terms}, {})
        return copy

    def rebuild(self, keep: Path) -> None:
        changed = self.path.stat().st_mtime_ns
        fresh = self.path.with_suffix(".rebuilt")
        try:
            with closing(self.rescued()) as copy:
                shutil.copyfile(self.path, keep)
                make_private_file(fresh)
                shutil.copyfile(copy.path, fresh)
            shutil.copymode(self.path, fresh)
            if self.path.stat().st_mtime_ns != changed:
                raise StoreError("The library was changed during the repair. Close the app, and repair it again.")
            fresh.replace(self.path)
        except OSError as error:
            raise self.failure(error) from None
        finally:
            fresh.unlink(missing_ok=True)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        """A connection for each call costs little and suits any thread. Closing it rolls back what is open."""
        try:
            with closing(sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None)) as db:
                db.text_factory = _text  # one bad row must not fail its query
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA secure_delete = FAST")  # or what is removed could still be read in the file
                if self.read_only:
                    db.execute("PRAGMA query_only = ON")
                yield db
        except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:  # the last two from a damaged file
            raise self.failure(error) from None

    @contextmanager
    def _change(
        self, book: str | None = None, journal: str = "DELETE", is_new: bool = False
    ) -> Iterator[sqlite3.Connection]:
        with self._connect() as db:
            db.execute(f"PRAGMA journal_mode = {journal}")
            db.execute("BEGIN IMMEDIATE")
            if book and not is_new and not db.execute("SELECT 1 FROM books WHERE id = ?", (book,)).fetchone():
                raise removed()
            yield db
            before = db.execute("SELECT revision FROM library").fetchone()
            after = uuid4().hex
            db.execute("UPDATE library SET revision = ?", (after,))
            db.execute("COMMIT")
            if book and before:
                self.changes.note(str(before[0]), after, book)

    def _rows(self, statement: str, *values: object) -> list[Any]:
        with self._connect() as db:
            return db.execute(statement, values).fetchall()

    def failure(self, error: Exception) -> StoreError:
        name = getattr(error, "sqlite_errorname", "")
        path = self.location
        has_no_space = getattr(error, "errno", None) == errno.ENOSPC
        if has_no_space or name.startswith("SQLITE_FULL") or name == "SQLITE_IOERR_WRITE":
            return DiskFullError("The disk that holds {path} is full.", path=path)
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")) or isinstance(error, OSError):
            return ReadOnlyError("The library at {path} is read-only or cannot be opened.", path=path)
        if name.startswith("SQLITE_BUSY"):
            return StoreError("Another program is keeping the library at {path} locked.", path=path)
        return DamagedError(
            "The library at {path} is damaged ({reason}). Run yomitoki check --repair.",
            path=path,
            reason=str(error),
        )

    def _opened(self, sealed: object, damage: Damage) -> bytes:
        data = _unsealed(sealed)
        if data is None:
            remains = sealed[:-SEAL_BYTES] if isinstance(sealed, bytes) else b""
            self.damage.note(replace(damage, remains=remains))
            raise damaged_book()
        return data

    def revision(self) -> str:
        return str(self._rows("SELECT revision FROM library")[0][0])

    def entries(self, only: str | None = None) -> list[Entry]:
        chosen = [only] if only else []
        rows = self._rows(
            f"""SELECT id, details, revision, data FROM books LEFT JOIN parts ON book = id AND name = 'stamp'
                {"WHERE id = ?" if only else ""} ORDER BY number""",
            *chosen,
        )
        with_vectors = "SELECT book, embedder FROM embeddings" + (" WHERE book = ?" if only else "")
        embedders = defaultdict(set)
        for book, embedder in self._rows(with_vectors, *chosen):
            embedders[book].add(embedder)
        entries = []
        for book, details, revision, sealed_stamp in rows:
            with suppress(DamagedError):
                found = codec.load_book(self._opened(details, Damage(book, "details")).decode())
                stamp = codec.load_stamp(_unsealed(sealed_stamp))
                entries.append(Entry(found, str(revision), stamp, frozenset(embedders[book])))
        return entries

    def add_book(self, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None:
        with self._change(book.id, is_new=True) as db:
            statement = "INSERT INTO books VALUES (NULL, ?, ?, '') ON CONFLICT DO NOTHING"
            if db.execute(statement, (book.id, _sealed_details(book))).rowcount:
                _write(db, book.id, parts, facts)

    def replace_parts(self, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None:
        with self._change(book.id) as db:
            db.execute("UPDATE books SET details = ? WHERE id = ?", (_sealed_details(book), book.id))
            if "text" in parts:
                db.execute("DELETE FROM embeddings WHERE book = ?", (book.id,))
            _write(db, book.id, parts, facts)

    def rewrite(self, change: Rewrite) -> None:
        staying = {whole.book.id for whole in change.books}
        with self._change() as db:
            for book in staying | change.revisions.keys():
                (revision,) = db.execute("SELECT max(revision) FROM books WHERE id = ?", (book,)).fetchone()
                if revision != change.revisions.get(book):
                    raise changed_meanwhile()
                if book in staying:
                    for table in ("parts", "facts", "embeddings"):
                        db.execute(f"DELETE FROM {table} WHERE book = ?", (book,))
                else:
                    _remove(db, book)
            for whole in change.books:
                statement = """INSERT INTO books VALUES (NULL, ?, ?, '')
                               ON CONFLICT (id) DO UPDATE SET details = excluded.details"""
                db.execute(statement, (whole.book.id, _sealed_details(whole.book)))
                _write(db, whole.book.id, whole.parts, whole.facts)
            for (kind, key), value in change.records.items():
                if value is None:
                    db.execute(DELETE_RECORD, (kind, key))
                else:
                    db.execute(PUT_RECORD, (kind, key, value, checksum(kind, key, value)))

    def update_book(self, book: Book) -> None:
        with self._change(book.id) as db:
            db.execute("UPDATE books SET details = ? WHERE id = ?", (_sealed_details(book), book.id))

    def remove_book(self, book: str) -> None:
        try:
            self._remove_book(book, "DELETE")
        except DiskFullError:  # with no room for a journal, only a crash in this very moment could do harm
            self._remove_book(book, "MEMORY")

    def _remove_book(self, book: str, journal: str) -> None:
        with self._change(book, journal) as db:
            _remove(db, book)

    def remove_parts(self, book: str, names: Sequence[Part]) -> None:
        with self._change(book) as db:
            db.executemany("DELETE FROM parts WHERE book = ? AND name = ?", [(book, name) for name in names])

    def part_names(self, book: str) -> list[Part]:
        return [name for (name,) in self._rows("SELECT name FROM parts WHERE book = ? ORDER BY name", book)]

    def part(self, book: str, name: Part) -> bytes:
        for (data,) in self._rows("SELECT data FROM parts WHERE book = ? AND name = ?", book, name):
            return self._opened(data, Damage(book, "part", name))
        raise removed()

    def facts(self, book: str) -> Batches:
        batches = {}
        for key, data in self._rows("SELECT key, data FROM facts WHERE book = ? ORDER BY key", book):
            with suppress(DamagedError):
                batches[key] = codec.load_facts(self._opened(data, Damage(book, "facts", key)))
        return batches

    def put_facts(self, book: str, key: str, facts: Sequence[Fact]) -> None:
        with self._change(book) as db:
            _write(db, book, {}, {key: list(facts)})

    def mirror_graph(self, book: str, revision: str, graph: Callable[[], Graph]) -> None:
        """The facts are all that SQLite keeps."""

    def edges_at(self, book: str, revision: str, entities: Collection[str], types: Collection[str]) -> set[str] | None:
        return None

    def embedders(self, book: str) -> list[str]:
        return [name for (name,) in self._rows("SELECT embedder FROM embeddings WHERE book = ? ORDER BY 1", book)]

    def vectors(self, book: str, embedder: str) -> bytes | None:
        damage = Damage(book, "vectors", embedder)
        statement = "SELECT mean, data FROM embeddings WHERE book = ? AND embedder = ?"
        for mean, data in self._rows(statement, book, embedder):
            self._opened(mean, damage)  # so that a check finds damage to either
            return self._opened(data, damage)
        return None

    def put_vectors(self, book: str, embedder: str, vectors: bytes) -> None:
        mean = codec.load_vectors(vectors).mean(axis=0)
        length = max(float(mean @ mean) ** 0.5, SHORTEST_VECTOR)
        direction = codec.dump_vectors(mean / length)
        with self._change(book) as db:
            db.execute(
                "INSERT OR REPLACE INTO embeddings VALUES (?, ?, ?, ?)",
                (book, embedder, _sealed(direction), _sealed(vectors)),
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
        rows = self._rows("SELECT book, mean FROM embeddings WHERE embedder = ?", embedder)
        nearness = {}
        for book, mean in rows:
            with suppress(DamagedError):
                direction = codec.load_vectors(self._opened(mean, Damage(book, "vectors", embedder)))
                nearness[book] = float(direction @ vector)
        return sorted(nearness, key=nearness.__getitem__, reverse=True)[:limit]

    def cypher(self, statement: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
        raise InputError(NO_NEO4J)

    def get(self, kind: str, key: str) -> str | None:
        try:
            rows = self._rows(f"{RECORDS} AND key = ?", kind, key)
        except DamagedError:
            rows = [(key, "", "unreadable")]
        return self.damage.checked(kind, *rows[0]) if rows else None

    def put(self, kind: str, key: str, value: str) -> None:
        self._rows(PUT_RECORD, kind, key, value, checksum(kind, key, value))
        self.damage.forget(kind, key)

    def delete(self, kind: str, key: str) -> None:
        self._rows(DELETE_RECORD, kind, key)
        self.damage.forget(kind, key)

    def records(self, kind: str | None = None) -> Iterator[tuple[str, str, str]]:
        kinds = [kind] if kind else [name for (name,) in self._rows("SELECT DISTINCT kind FROM records ORDER BY kind")]
        for name in kinds:
            for key, value, expected in self._rows(f"{RECORDS} ORDER BY key", name):
                yield name, key, self.damage.checked(name, key, value, expected)

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        from filelock import FileLock

        lock = FileLock(self.path.parent / "locks" / digest(name))
        try:
            lock.acquire()
        except OSError as error:
            raise self.failure(error) from None
        try:
            yield
        finally:
            lock.release()

    def close(self) -> None:
        if self.temporary:
            self.temporary.close()


def _remove(db: sqlite3.Connection, book: str) -> None:
    ((number,),) = db.execute("SELECT number FROM books WHERE id = ?", (book,))
    db.execute("DELETE FROM books WHERE id = ?", (book,))  # first, since taking terms away needs room
    db.execute("DELETE FROM terms WHERE rowid = ?", (number,))


def _write(db: sqlite3.Connection, book: str, parts: Mapping[Part, bytes], facts: Batches) -> None:
    db.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", [(book, n, _sealed(d)) for n, d in parts.items()])
    if "terms" in parts:
        statement = "INSERT OR REPLACE INTO terms (rowid, words) SELECT number, ? FROM books WHERE id = ?"
        db.execute(statement, (parts["terms"].decode(), book))
    for key, batch in facts.items():
        db.execute("DELETE FROM facts WHERE book = ? AND key = ?", (book, key))
        if batch:
            db.execute("INSERT INTO facts VALUES (?, ?, ?)", (book, key, _sealed(codec.dump_facts(batch))))
    db.execute("UPDATE books SET revision = ? WHERE id = ?", (uuid4().hex, book))


def _text(data: bytes | None) -> str:
    return (data or b"").decode(errors="replace")


def _sealed(data: bytes) -> bytes:
    """SQLite does not notice a changed byte inside a value, and a changed text would be quoted as the book's."""
    return data + zlib.crc32(data).to_bytes(SEAL_BYTES)


def _unsealed(sealed: object) -> bytes | None:
    """None if it is damaged."""
    if not isinstance(sealed, bytes):
        return None
    data = sealed[:-SEAL_BYTES]
    return data if _sealed(data) == sealed else None


def _sealed_details(book: Book) -> bytes:
    return _sealed(codec.dump_book(book).encode())
