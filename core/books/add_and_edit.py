"""Adding a file's books to the library once each, and correcting their details."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ..base import limits
from ..base.book import Book
from ..base.digests import digest, file_digest
from ..base.errors import InputError, Message
from ..base.progress import Progress, no_progress
from ..base.settings import Settings
from ..formats import unpack
from ..formats.document import one_line
from .deriving import Draft, read_again, read_draft, store_draft
from .loader import BookLoader
from .removing import remove_book

PARSED = 0.1  # of the work on a book, for showing progress
PERCENT = 100


@dataclass(frozen=True)
class Added:
    """What became of one file, or of one member of a zip."""

    source: str
    book: Book | None = None
    error: InputError | None = None
    known: bool = False  # it was in the library already
    left_out: tuple[Message, ...] = ()  # on purpose, as not the story
    warnings: tuple[Message, ...] = ()  # of text that may be lost
    updated: bool = False  # it changed a book that was there
    remark: Message | None = None  # on what it is to a book that was there


Keep = Callable[[Draft, Progress], Added]


def add_books(
    source: str, data: bytes | None, encoding: str, keep: Keep, progress: Progress, settings: Settings
) -> list[Added]:
    """Reads each book in a file, and hands it to `keep`."""
    # A name that is not valid in the locale arrives with surrogates, which no store takes.
    given = source.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    try:
        data, name = (data, given) if data is not None else _fetch(source, given, settings)
        members = list(unpack(data, name))
    except InputError as error:
        return [Added(given, error=error)]

    def report(member: int, done: int, total: int) -> None:
        members_done = member + PARSED + (1 - PARSED) * done / total
        progress(int(PERCENT * members_done / len(members)), PERCENT)

    results = []
    for at, (member, content) in enumerate(members):
        try:
            if isinstance(content, InputError):
                raise content
            draft = read_draft(content, member, given, encoding)
            report(at, 0, 1)
            results.append(keep(draft, partial(report, at)))
        except InputError as error:
            results.append(Added(given, error=error if member == name else error.about(member)))
    return results


def edit_book(loader: BookLoader, shown: Book, title: str, author: str, encoding: str) -> Book:
    """Changes what differs from the details as they were `shown`, unless someone else has changed that since.

    Another encoding gives another text, and so a new book in the old one's place.
    """
    if not one_line(title):
        raise InputError("The title cannot be empty.")
    typed = {"title": one_line(title), "author": one_line(author), "encoding": encoding}
    changes: dict[str, Any] = {name: value for name, value in typed.items() if value != getattr(shown, name)}
    loader.current(shown.id)
    with loader.store.lock(f"book:{shown.id}"):
        entry = loader.catalog.entry(shown.id)
        old = entry.book
        loader.catalog.user.check_owns(old.owner)
        if any(getattr(old, name) not in (getattr(shown, name), value) for name, value in changes.items()):
            raise InputError("These details were changed elsewhere meanwhile. Close them, and open them again.")
        draft = read_again(loader.store, old, encoding) if "encoding" in changes else None
        if draft is None or draft.book.id in (old.id, entry.stamp.reads_as):
            loader.store.update_book(new := replace(old, **changes))
            return new
    new = replace(draft.book, owner=old.owner, private=old.private, **(_corrected_details(loader, old) | changes))
    new = add_draft(loader, replace(draft, book=new), encoding_given=True).book or new
    if new.id != old.id:
        remove_book(loader.store, old.id)
    return new


def _corrected_details(loader: BookLoader, book: Book) -> dict[str, Any]:
    """What a user has typed stays. What came from the file may have been misread, and is read again."""
    as_read = read_again(loader.store, book, book.encoding).book
    return {name: getattr(book, name) for name in ("title", "author") if getattr(book, name) != getattr(as_read, name)}


def set_private(loader: BookLoader, book: str, private: bool) -> None:
    with loader.store.lock(f"book:{book}"):  # or bringing it up to date might write the old details back
        old = loader.catalog.entry(book).book
        loader.catalog.user.check_owns(old.owner)
        loader.store.update_book(replace(old, private=private))


def read_file(path: Path) -> bytes:
    try:
        limits.check_file(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)  # a pipe or a device has no size to check first
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", "") or str(error)
        raise InputError("The file cannot be read: {reason}", reason=reason) from None
    limits.check_file(len(data))
    return data


def _fetch(source: str, given: str, settings: Settings) -> tuple[bytes, str]:
    if "://" in source:
        from ..sources.download import fetch_book

        return fetch_book(source, settings)
    return read_file(Path(source)), given


def add_draft(loader: BookLoader, draft: Draft, encoding_given: bool, progress: Progress = no_progress) -> Added:
    """As a book of its own, unless the library has just this text."""
    book = draft.book
    known = stored_as(loader, draft, encoding_given)
    if not known:
        # Two people's copies of a text know nothing of each other.
        if book.private or book.id in loader.catalog.hidden():
            book = replace(book, id=digest(book.id, book.owner))
            while book.private and (taken := loader.catalog.entries().get(book.id)) and not taken.book.private:
                book = replace(book, id=digest(book.id, book.owner))  # their earlier copy has been shared
        while book.id in _outgrown_ids(loader):
            book = replace(book, id=digest(book.id, book.owner))
        draft = replace(draft, book=book)
        with loader.store.lock(f"add:{book.id}"):
            if book.id in loader.catalog.entries():
                known = book.id
            else:
                if any(met.holder == book.id and met.kind == "details" for met in loader.store.damage.all()):
                    loader.store.update_book(book)  # its corrections are still there
                    loader.store.damage.forget(book.id)
                store_draft(loader.store, draft, progress)
                loader.mirror(book.id)
    stored = replace(loader.current(known or book.id).book, source=book.source)
    return Added(book.source, stored, None, bool(known), draft.left_out, draft.warnings)


def _outgrown_ids(loader: BookLoader) -> set[str]:
    """Those that were made from a text which has since been updated or joined."""
    changed = [entry.book for entry in loader.catalog.entries().values() if entry.stamp.edition]
    return {book.id for book in changed} | {volume.id for book in changed for volume in book.volumes}


def stored_as(loader: BookLoader, draft: Draft, encoding_given: bool) -> str:
    """The id that the book has in the library, which an earlier parser may have made from another text."""
    entries = loader.catalog.entries()
    file = file_digest(draft.original)
    if draft.book.private:  # a shared copy will not do, since corrections to it are everybody's
        entries = {book: entry for book, entry in entries.items() if entry.book.private}
    if draft.book.id in entries and not entries[draft.book.id].stamp.edition:
        return draft.book.id
    for book, entry in entries.items():
        if entry.stamp.file == file and (not encoding_given or entry.book.encoding == draft.book.encoding):
            return book
        may_read_otherwise = entry.book.title == draft.book.title and loader.catalog.is_stale(entry)
        if draft.book.id == (loader.current(book) if may_read_otherwise else entry).stamp.reads_as:
            return book
    return ""
