"""Adding, editing and removing books, as one user does it in the app."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..base.book import Book
from ..base.errors import Message
from ..books.add_and_edit import Added, edit_book, set_private
from ..books.deriving import read_again
from ..books.removing import remove_book
from ..formats.encoding import EncodingError
from ..growth.updating import Placing, UnsureError
from ..language import WEAKER_LANGUAGE, language_named
from ..samples import STORIES
from .access import LibraryAccess
from .jobs.job import Job
from .model_jobs import ModelJobs
from .reading_state import ReadingState

if TYPE_CHECKING:
    from ..sources.aozora_catalogue import Work


@dataclass(frozen=True)
class Imported:
    """What became of one file, in a form that any process can show."""

    source: str
    book: str = ""  # its id, unless it was refused
    error: Message | None = None
    may_update: str = ""  # the id of a book that a refused file may belong to
    known: bool = False
    updated: bool = False
    remark: Message | None = None
    left_out: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()

    @classmethod
    def of(cls, added: Added) -> "Imported":
        return cls(
            source=added.source,
            book=added.book.id if added.book else "",
            error=added.error.message if added.error else None,
            may_update=added.error.book.id if isinstance(added.error, UnsureError) else "",
            known=added.known,
            updated=added.updated,
            remark=added.remark,
            left_out=added.left_out,
            warnings=added.warnings,
        )


class BookEditor:
    def __init__(self, access: LibraryAccess, reading: ReadingState, model_jobs: ModelJobs) -> None:
        self._access = access
        self._user = access.user
        self._reading = reading
        self._model_jobs = model_jobs
        self._jobs = access.shared.jobs

    def add(self, name: str, data: bytes, encoding: str = "", via: str = "", to: str = "") -> Job:
        return self._import(name, data, via, self._order(encoding, to))

    def add_address(self, address: str, via: str = "") -> Job:
        from ..sources.download import allowed

        # Checked first, so that nothing typed can name a file on the server.
        return self._import(allowed(address), None, via, self._order())

    def search_catalogue(self, words: str) -> list["Work"] | None:
        """None until Aozora Bunko's catalogue has been fetched."""
        from ..sources import aozora_catalogue  # the HTTP client is slow to import

        if not aozora_catalogue.cache_file().exists():
            return None
        return aozora_catalogue.search_catalogue(words) if words.strip() else []

    def fetch_catalogue(self) -> None:
        from ..sources import aozora_catalogue

        aozora_catalogue.download_catalogue(self._access.settings)

    def add_samples(self) -> None:
        for story in reversed(STORIES):  # the last one added is the one in hand
            self.add(story.name, story.read_bytes(), via="samples")

    def read_as(self, refused: Job, encoding: str) -> None:
        self._import_again(refused, encoding=encoding)

    def add_to(self, doubtful: Job, book: str) -> None:
        """To that book, or without one apart."""
        self._import_again(doubtful, to=book, separate=not book)

    def run_import(self, job: Job) -> list[Imported]:
        access = self._access
        order = job.order
        placing = Placing(order["to"], order["separate"], order["private"])
        source, data = self._source_of(job)
        results = access.add_placed(source, data, order["encoding"], placing, job.progress)
        if job.owner and access.shared.accounts.is_removed(job.owner):  # while it was being read
            for book in [added.book for added in results if added.book and added.book.private]:
                remove_book(access.store, book.id)
            return []
        for added in results:
            if added.book:
                self._reading.prefer("book", added.book.id)
                self._model_jobs.make_vectors(added.book.id)
            elif isinstance(added.error, EncodingError):
                job.asks = "encoding"
            elif isinstance(added.error, UnsureError) and len(results) == 1:
                job.asks = "place"
        return list(map(Imported.of, results))

    def _order(self, encoding: str = "", to: str = "") -> dict[str, Any]:
        private = bool(self._user.id and self._reading.preferences().get("private"))
        return {"encoding": encoding, "to": to, "separate": False, "private": private}

    def _import(self, name: str, data: bytes | None, via: str, order: dict[str, Any]) -> Job:
        return self._jobs.start(Job("import", name, self._user.id, via, order), self.run_import, data)

    def _import_again(self, refused: Job, **changes: Any) -> None:
        if refused in self._jobs.all():  # or this is the second half of a double click
            source, data = self._source_of(refused)
            self._jobs.dismiss([refused])
            self._import(source, data, refused.via, refused.order | changes)

    def _source_of(self, job: Job) -> tuple[str, bytes | None]:
        """A job with no file names an address, and never a file on the server."""
        if job.has_file:
            return job.subject, self._jobs.file_of(job)
        from ..sources.download import allowed  # the HTTP client is slow to import

        return allowed(job.subject), None

    def edit(self, shown: Book, title: str, author: str, encoding: str) -> Book:
        edited = edit_book(self._access.loader, shown, title, author, encoding)
        if edited.id != shown.id:
            self._model_jobs.make_vectors(edited.id)
        return edited

    def set_private(self, book: str, private: bool) -> None:
        set_private(self._access.loader, book, private)
        owner = self._access.shared.book_list.entries()[book].book.owner
        for job in self._jobs.about(book) if private else ():
            if job.kind in ("build", "lines") and job.owner not in (owner, self._user.id):
                self._jobs.cancel(job)  # they would pay for what they cannot see

    def preview(self, book: str, encoding: str) -> str:
        """The text as another encoding would read it, as far as the guard."""
        text = read_again(self._access.store, self._access.book(book), encoding).body.text
        return text[: self._reading.guards().get(book)]

    def remove(self, book: str) -> None:
        self._user.check_owns(self._access.book(book).owner)
        for job in self._jobs.about(book):
            self._jobs.cancel(job)
        self._access.remove(book)
        self._jobs.dismiss(self._jobs.about(book))

    def weakness(self, book: Book) -> Message | None:
        return None if language_named(book.language).wordings else WEAKER_LANGUAGE
