"""The commands that add books, update them and join them."""

import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from ..base.book import Book
from ..base.errors import ModelError
from ..books.add_and_edit import Added
from ..growth.updating import UnsureError
from ..library.api import Library
from .arguments import BookName, Json
from .open_library import open_library
from .printing import emit, progress, show_book, warn

HOW_TO_SAY = "Nothing was added. Add it with --to {book} to update that book, or with --separate."


def add(
    sources: Annotated[list[str], typer.Argument(metavar="FILE|URL...")],
    as_json: Json = False,
    encoding: Annotated[str, typer.Option(help="Of text files, when it is not recognised.")] = "",
    to: Annotated[str | None, typer.Option(metavar="BOOK", help="Add the text to the end of this book.")] = None,
    separate: Annotated[bool, typer.Option("--separate", help="Never update a book that is there.")] = False,
) -> None:
    """Import books: index, quick graph, then vectors. A later download updates its book."""
    books = {}
    refused = False
    with open_library() as library:
        for source in sources:
            for added in _asking(library, source, encoding, to, separate):
                if added.book:
                    _show_added(library, added, added.book, as_json)
                    books[added.book.id] = added.book
                else:
                    _show_refusal(added, as_json)
                    refused = True
        _make_vectors(library, books.values())
    raise typer.Exit(int(refused))


def undo(book: BookName, as_json: Json = False) -> None:
    """Take back a book's last update."""
    with open_library() as library:
        _show_made(library, [library.undo(book)], as_json)


def join(
    books: Annotated[list[str], typer.Argument(metavar="BOOK BOOK...", help="The volumes, in order.")],
    title: Annotated[str, typer.Option(help="Of the whole. Otherwise, what the volumes' titles share.")] = "",
    as_json: Json = False,
) -> None:
    """Make volumes one book."""
    with open_library() as library:
        with progress("Reading") as report:
            whole = library.join(books, title=title, progress=report)
        _show_made(library, [whole], as_json)


def split(book: BookName, as_json: Json = False) -> None:
    """Undo a join: make each volume a book again."""
    with open_library() as library:
        _show_made(library, library.split(book), as_json)


def _asking(library: Library, source: str, encoding: str, to: str | None, separate: bool) -> list[Added]:
    """On a terminal, a doubt about one file is put to the user."""
    results = library.add(source, encoding=encoding, to=to, separate=separate)
    doubt = results[0].error if len(results) == 1 else None
    if not isinstance(doubt, UnsureError) or not (sys.stdin.isatty() and sys.stderr.isatty()):
        return results
    warn(f"{results[0].source}: {doubt}")
    updates = typer.confirm("Update that book? If not, it is added as a book of its own.", err=True)
    return library.add(source, encoding=encoding, to=doubt.book.id if updates else None, separate=not updates)


def _show_added(library: Library, added: Added, book: Book, as_json: bool) -> None:
    remarks: list[object]
    if added.known:
        remarks = [added.remark or "Already in the library."]
    elif added.updated:
        remarks = [f"Updated {book.title}: {added.remark}", *added.warnings]
    else:
        remarks = [added.remark, library.for_local_user().editor.weakness(book), *added.warnings, *added.left_out]
    for remark in filter(None, remarks):
        warn(f"{added.source}: {remark}")
    show_book(book, as_json)


def _show_refusal(added: Added, as_json: bool) -> None:
    reason = str(added.error)
    if isinstance(added.error, UnsureError):
        reason += " " + HOW_TO_SAY.format(book=added.error.book.id)
    warn(f"{added.source}: {reason}")
    if as_json:
        emit({"source": added.source, "error": reason})


def _show_made(library: Library, books: list[Book], as_json: bool) -> None:
    for book in books:
        show_book(book, as_json)
    _make_vectors(library, books)


def _make_vectors(library: Library, books: Iterable[Book]) -> None:
    try:
        for book in books:
            with progress(f"{book.title}: vectors") as report:
                library.embed(book.id, progress=report)
    except ModelError as error:
        warn(error)
