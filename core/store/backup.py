"""Copying a library between stores. A backup is such a copy, into a file of its own."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ..base.errors import InputError, StoreError
from ..base.types import Progress, no_progress
from .protocol import Store
from .sqlite.store import open_copy, open_file


def copy_library(source: Store, target: Store, progress: Progress = no_progress) -> int:
    """Adds what the target lacks and overwrites nothing, so an interrupted copy can be run again."""
    entries, differing = source.entries(), []
    lengths = {entry.book.id: entry.book.length for entry in target.entries()}
    for done, entry in enumerate(entries):
        progress(done, len(entries))
        book, batches = entry.book, source.facts(entry.book.id)
        parts = {name: source.part(book.id, name) for name in source.part_names(book.id)}
        target.add_book(book, parts, batches)
        if lengths.get(book.id, book.length) != book.length:  # another parser's reading, which its offsets do not fit
            differing.append(book.title)
            continue
        for key in sorted(batches.keys() - target.facts(book.id).keys()):
            target.put_facts(book.id, key, batches[key])
        for embedder in sorted(entry.embedders):
            if target.vectors(book.id, embedder) is None and (vectors := source.vectors(book.id, embedder)):
                target.put_vectors(book.id, embedder, vectors)
    for kind, key, value in source.records():
        if target.get(kind, key) is None:
            target.put(kind, key, value)
    if source.damage.all():  # a copy that looks whole must be whole
        raise StoreError("Part of what was to be copied is damaged, so the copy is not complete.")
    if differing:
        raise StoreError(
            "All was copied but {titles}, which is there with another text. Remove it there, and try again.",
            titles=", ".join(differing),
        )
    return len(entries)


def back_up(source: Store, path: Path, progress: Progress = no_progress) -> int:
    """The file appears only when it is whole."""
    if path.exists():
        raise InputError("{path} already exists. Choose another name.", path=str(path))
    try:
        with TemporaryDirectory(dir=path.absolute().parent) as folder:
            partial_file = Path(folder, "backup")
            count = copy_library(source, open_file(partial_file), progress)
            partial_file.replace(path)
    except OSError as error:
        raise StoreError("{path} cannot be written: {reason}", path=str(path), reason=error.strerror or "") from None
    return count


def restore(path: Path, target: Store, progress: Progress = no_progress) -> int:
    if not path.is_file() or not path.stat().st_size:
        raise InputError("There is no backup at {path}.", path=str(path))
    source = open_copy(path)
    try:
        return copy_library(source, target, progress)
    finally:
        source.close()
