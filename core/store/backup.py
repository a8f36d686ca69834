"""Copying a library between stores. A backup is such a copy, into a file of its own."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..base.errors import InputError, StoreError
from ..base.types import Progress, no_progress
from ..books.catalog import Catalog
from ..books.shelf import Shelf
from ..graph.resolve import resolve
from ..language.index import Index
from .protocol import PARTS, Store
from .sqlite import SqliteStore


def copy_library(source: Store, target: Store, progress: Progress = no_progress) -> int:
    """Adds what the target lacks and overwrites nothing, so an interrupted copy can be run again."""
    entries, shelf = source.entries(), Shelf(Catalog(target))
    for done, entry in enumerate(entries):
        progress(done, len(entries))
        book, batches = entry.book, source.facts(entry.book.id)
        parts = {name: source.part(book.id, name) for name in PARTS}
        facts = [fact for batch in batches.values() for fact in batch]
        target.add_book(
            book,
            parts,
            batches,
            partial(resolve, book.id, parts["text"].decode(), Index.from_bytes(parts["index"]), facts),
        )
        for key in sorted(batches.keys() - target.facts(book.id).keys()):
            target.put_facts(book.id, key, batches[key])
        shelf.mirror(book.id)
        if not shelf.catalog.entry(book.id).embedder and (vectors := source.vectors(book.id, entry.embedder)):
            target.put_vectors(book.id, entry.embedder, vectors)
    for kind, key, value in source.records():
        if target.get(kind, key) is None:
            target.put(kind, key, value)
    return len(entries)


def back_up(source: Store, path: Path, progress: Progress = no_progress) -> int:
    """The file appears only when it is whole."""
    if path.exists():
        raise InputError("{path} already exists. Choose another name.", path=str(path))
    try:
        with TemporaryDirectory(dir=path.absolute().parent) as folder:
            partial_file = Path(folder, "backup")
            count = copy_library(source, SqliteStore(partial_file), progress)
            partial_file.replace(path)
    except OSError as error:
        raise StoreError("{path} cannot be written: {reason}", path=str(path), reason=error.strerror or "") from None
    return count


def restore(path: Path, target: Store, progress: Progress = no_progress) -> int:
    if not path.is_file() or not path.stat().st_size:
        raise InputError("There is no backup at {path}.", path=str(path))
    return copy_library(SqliteStore(path), target, progress)
