"""Making volumes one book, and parting them again."""

from collections.abc import Sequence
from dataclasses import replace

from ..base.book import Book
from ..base.digests import digest
from ..base.errors import InputError
from ..base.progress import Progress
from ..books.loader import BookLoader
from ..formats.document import one_line
from .editions import GAP, joined
from .relocation import Relocation, shifted
from .rewriting import Rewriter
from .series_titles import series_title


def check_joinable(books: Sequence[str]) -> None:
    if len(set(books)) < max(len(books), 2):
        raise InputError("Choose two or more different books to join.")


def join_books(rewriter: Rewriter, books: Sequence[str], title: str, progress: Progress) -> Book:
    """It takes the first one's id and owner."""
    check_joinable(books)
    with rewriter.holding(*books) as editions:
        details = [edition.book for edition in editions]
        if len({(book.private, book.private and book.owner) for book in details}) > 1:
            raise InputError("Books can be joined only if all are shared, or all are one person's private books.")
        whole = replace(
            details[0],
            title=one_line(title) or series_title(details),
            author=", ".join(dict.fromkeys(filter(None, (book.author for book in details)))),
            former_ends=(),
        )
        new = joined(whole, [piece for edition in editions for piece in edition.pieces])
        moves = []
        start = 0
        for edition in editions:
            moves.append(shifted(edition, (0, len(edition.text)), new, start))
            start += len(edition.text) + len(GAP)
        rewriter.rewrite(Relocation(moves), progress)
    return new.book


def split_book(loader: BookLoader, rewriter: Rewriter, book: str, progress: Progress) -> list[Book]:
    """Each volume has its own id and title again."""
    with rewriter.holding(book) as (stored,):
        if not stored.volumes:
            raise InputError("{title} was not joined from volumes.", title=stored.book.title)
        taken = {entry.book.id for entry in loader.store.entries()} - {book}
        moves = []
        for place, volume in zip(stored.book.volumes, stored.volumes, strict=True):
            own_id = volume.book.id
            while own_id in taken:  # a backup may have brought the volume back
                own_id = digest(own_id)
            taken.add(own_id)
            owner = stored.book.owner if stored.book.private else volume.book.owner
            details = replace(volume.book, id=own_id, owner=owner, private=stored.book.private, former_ends=())
            moves.append(shifted(stored, (place.start, place.end), replace(volume, book=details), 0))
        rewriter.rewrite(Relocation(moves), progress)
    return [move.new.book for move in moves]
