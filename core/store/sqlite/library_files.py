"""A library's file as a whole: opening it, reading a copy of it, and proving that a backup is whole."""

import shutil
from contextlib import suppress
from pathlib import Path

from ...base.errors import InputError, ReadOnlyError, StoreError
from ...base.private_files import make_private_file
from ..damage import DamagedError
from ..migrations import FORMAT_VERSION, migrate
from .sqlite_store import APPLICATION_ID, SqliteStore, temporary_store

MAGIC = b"SQLite format 3\0"
HEADER = 100  # bytes
HEADER_FIELDS = {
    "page size": slice(16, 18),
    "page count": slice(28, 32),
    "user version": slice(60, 64),  # which is our format
    "application id": slice(68, 72),
}
LARGEST_PAGE = 65536  # It does not fit its field, and is written as 1.


def open_file(path: Path) -> SqliteStore:
    store = SqliteStore(path)
    with suppress(OSError):  # a file that is not ours to change may still be read
        make_private_file(path)
    try:
        migrate(store)
    except ReadOnlyError:
        if not path.is_file():
            raise
        return _open_copy(path, str(path.absolute()), path.parent)
    except DamagedError:
        # It is opened all the same, to be repaired. The rescue knows only today's tables.
        with path.open("rb") as file:
            header = file.read(HEADER)
        if header.startswith(MAGIC) and 0 < _format_in(header) < FORMAT_VERSION:
            raise StoreError(
                "The library at {path} is damaged, and cannot be upgraded. Move it away, and restore a backup.",
                path=store.location,
            ) from None
    return store


def open_backup(path: Path, name: str, home: Path) -> SqliteStore:
    """SQLite reads a file that was cut short until it meets the end, so its length is checked first."""
    try:
        with path.open("rb") as file:
            header = file.read(HEADER)
            size = path.stat().st_size
    except OSError:
        raise InputError("There is no backup at {path}.", path=name) from None
    if len(header) < HEADER or not header.startswith(MAGIC) or _field(header, "application id") != APPLICATION_ID:
        raise InputError("{path} is not a Yomitoki backup. Nothing was restored.", path=name)
    if size < _declared_size(header):
        raise InputError("The backup {path} is truncated. Nothing was restored.", path=name)
    if _format_in(header) != FORMAT_VERSION:
        return _open_copy(path, name, home)
    store = SqliteStore(path)
    store.location = name
    store.read_only = True
    return store


def _field(header: bytes, name: str) -> int:
    return int.from_bytes(header[HEADER_FIELDS[name]])


def _format_in(header: bytes) -> int:
    return _field(header, "user version")


def _declared_size(header: bytes) -> int:
    written = _field(header, "page size")
    page_size = LARGEST_PAGE if written == 1 else written
    return page_size * _field(header, "page count")


def _open_copy(path: Path, name: str, near: Path) -> SqliteStore:
    """The file stays as it is, and a temporary copy is migrated and read."""
    store = temporary_store(name, near)
    try:
        shutil.copyfile(path, store.path)
        migrate(store)
    except (OSError, StoreError) as error:
        store.close()
        raise (store.failure(error) if isinstance(error, OSError) else error) from None
    store.read_only = True
    return store
