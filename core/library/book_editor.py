"""Adding, editing and removing books, as one user does it in the app."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..base.book import Book
from ..base.errors import InputError, Message
from ..books.add_and_edit import Added, edit_book, set_private
from ..books.deriving import read_again
from ..books.removing import remove_book
from ..formats.encoding import EncodingError
from ..growth.updating import Placing, UnsureError
from ..language import WEAKER_LANGUAGE, language_named
from ..samples import STORIES
from ..users.conversations import new_id
from .access import LibraryAccess
from .jobs import Job
from .model_jobs import ModelJobs
from .reading_state import ReadingState
from .waiting_imports import WaitingImport, WaitingImports

if TYPE_CHECKING:
    from ..sources.aozora_catalogue import Work

MOST_STARTS = 2


class BookEditor:
    def __init__(self, access: LibraryAccess, reading: ReadingState, model_jobs: ModelJobs) -> None:
        self._access = access
        self._user = access.user
        self._reading = reading
        self._model_jobs = model_jobs
        self._jobs = access.shared.jobs
        self._waiting = WaitingImports(access.shared.home)

    def add(self, name: str, data: bytes, encoding: str = "", via: str = "", to: str = "") -> Job:
        return self._import(self._request(name, data, encoding, via, to), data)

    def add_address(self, address: str, via: str = "") -> Job:
        from ..sources.download import allowed

        # Checked first, so that nothing typed can name a file on the server.
        return self._import(self._request(allowed(address), None, "", via), None)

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

    def _request(self, name: str, data: bytes | None, encoding: str, via: str, to: str = "") -> WaitingImport:
        private = bool(self._user.id and self._reading.preferences().get("private"))
        return WaitingImport(new_id(), name, data is None, encoding, via, self._user.id, private, to=to)

    def _import(self, waiting: WaitingImport, data: bytes | None) -> Job:
        self._waiting.keep(waiting, data)
        return self.start_import(waiting, data)

    def start_import(self, waiting: WaitingImport, data: bytes | None) -> Job:
        access = self._access

        def run(job: Job) -> list[Added]:
            try:
                if waiting.starts >= MOST_STARTS:  # it may be what ends the app
                    raise InputError("The app stopped twice while it read this file. Add it again to retry.")
                self._waiting.note_start(waiting)
                placing = Placing(waiting.to, waiting.separate, waiting.private)
                results = access.add_placed(waiting.name, data, waiting.encoding, placing, job.progress)
            finally:
                self._waiting.forget(waiting)
            if waiting.owner and access.shared.accounts.is_removed(waiting.owner):  # while it was being read
                for book in [added.book for added in results if added.book and added.book.private]:
                    remove_book(access.store, book.id)
                return []
            for added in results:
                if added.book:
                    self._reading.prefer("book", added.book.id)
                    self._model_jobs.make_vectors(added.book.id)
                elif isinstance(added.error, EncodingError):
                    job.read_as = lambda encoding: again(job, encoding=encoding)
                elif isinstance(added.error, UnsureError) and len(results) == 1:
                    job.add_to = lambda book: again(job, to=book, separate=not book)
            return results

        def again(refused: Job, **changes: Any) -> None:
            if refused in self._jobs.all():  # or this is the second half of a double click
                self._jobs.dismiss([refused])
                self._import(replace(waiting, key=new_id(), starts=0, **changes), data)

        return self._jobs.start(Job("import", waiting.name, waiting.owner, waiting.via), run)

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
