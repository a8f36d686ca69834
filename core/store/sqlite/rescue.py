"""Reading what can still be read of a file whose pages are damaged. Each row is found by its table and by its index."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args

from ..damage import checksum
from ..protocols import Part

Row = tuple[Any, ...]
# Each table's key, and its other columns.
TABLES = {
    "books": (("id",), ("details", "revision")),
    "parts": (("book", "name"), ("data",)),
    "facts": (("book", "key"), ("data",)),
    "embeddings": (("book", "embedder"), ("mean", "data")),
    "records": (("kind", "key"), ("value", "checksum")),
}


def copy_rows(damaged: sqlite3.Connection, fresh: sqlite3.Connection) -> None:
    """A row that is known and cannot be read is copied empty, and so is reported by its name."""
    books: set[str] = set()
    for table, (keys, values) in TABLES.items():
        columns = (*keys, *values)
        insert = f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        for rowid, candidates in _keys(damaged, table).items():
            found = _scan(damaged, f"SELECT {', '.join(values)} FROM {table} WHERE rowid = {rowid}")
            row = next((row for row in found if _is_filled(table, row)), None)
            fitting = [key for key in candidates if _fits(table, key, row, books)]
            if row is None or (len(candidates) > 1 and len(fitting) != 1):
                row = (b"",) * len(values)
            if fitting or table in ("books", "records"):  # the other tables' rows need a book to belong to
                key = (fitting or candidates)[0]
                fresh.execute(insert, (*key, *row))
                if table == "books":
                    books.add(key[0])


def _is_filled(table: str, row: Row) -> bool:
    """A record may lack its checksum."""
    required = row[:1] if table == "records" else row
    return None not in required


def _keys(db: sqlite3.Connection, table: str) -> dict[int, list[Row]]:
    """One key for each row, or two where the table and the index disagree."""
    keys = TABLES[table][0]
    index = f"sqlite_autoindex_{table}_1"
    select = f"SELECT rowid, {', '.join(f'CAST({key} AS TEXT)' for key in keys)} FROM {table}"
    indexed: list[Row] = []
    rows: list[Row] = []
    for way in ("ASC", "DESC"):  # a scan ends at a broken page, so it is made from both sides
        indexed += _scan(db, f"{select} INDEXED BY {index} ORDER BY {', '.join(f'{key} {way}' for key in keys)}")
        rows += _scan(db, f"{select} NOT INDEXED ORDER BY rowid {way}")
    found: dict[int, list[Row]] = {}
    rowids = {row[1:]: row[0] for row in (*indexed, *rows) if None not in row}
    for key, rowid in rowids.items():
        if isinstance(rowid, int):
            found.setdefault(rowid, []).append(key)
    return dict(sorted(found.items()))


def _fits(table: str, key: Row, row: Row | None, books: set[str]) -> bool:
    if table == "books":
        return row is not None and isinstance(row[0], bytes) and f'"{key[0]}"'.encode() in row[0]
    if table == "records":
        return row is not None and row[1] == checksum(*key, str(row[0]))
    return key[0] in books and (table != "parts" or key[1] in get_args(Part))


def _scan(db: sqlite3.Connection, statement: str) -> Iterator[Row]:
    with suppress(sqlite3.DatabaseError, MemoryError):  # a damaged length can ask for gigabytes
        yield from db.execute(statement)
