"""Joining, splitting and undoing an update in the app, and the series that it offers to join."""

from collections.abc import Sequence
from typing import Any

from ..base.book import Book
from ..base.digests import digest
from ..growth.joining import check_joinable
from ..growth.series_titles import series_among
from .access import LibraryAccess
from .jobs.job import Job
from .model_jobs import ModelJobs
from .reading_state import ReadingState
from .user_jobs import UserJobs


class SeriesJobs:
    def __init__(self, access: LibraryAccess, reading: ReadingState, model_jobs: ModelJobs) -> None:
        self._access = access
        self._reading = reading
        self._model_jobs = model_jobs

    def offers(self) -> list[list[Book]]:
        own = [book for book in self._reading.books().values() if self._access.user.may_change(book.owner)]
        declined = self._declined()
        return [books for books in series_among(own) if _offer_key(books) not in declined]

    def decline(self, books: Sequence[Book]) -> None:
        self._reading.prefer("no series", " ".join({*self._declined(), _offer_key(books)}))

    def can_undo(self, book: str) -> bool:
        return "previous" in self._access.store.part_names(self._access.book(book).id)

    def join(self, books: Sequence[str], title: str) -> Job:
        check_joinable(books)
        return self._start(books[0], task="join", books=list(books), title=title)

    def split(self, book: str) -> Job:
        return self._start(book, task="split")

    def undo(self, book: str) -> Job:
        return self._start(book, task="undo")

    def run(self, job: Job) -> list[str]:
        """The ids of the books that come of it."""
        order = job.order
        if job.starts > 1 and self._edition(job.subject) != order["edition"]:  # its process died once it was done
            books = [self._access.book(job.subject)]
        elif order["task"] == "join":
            books = [self._access.join(order["books"], title=order["title"], progress=job.progress)]
        elif order["task"] == "split":
            books = self._access.split(job.subject, progress=job.progress)
            self.decline(books)  # or they would be offered again at once
        else:
            books = [self._access.undo(job.subject, progress=job.progress)]
        for made in books:
            self._model_jobs.make_vectors(made.id)
        return [made.id for made in books]

    def _declined(self) -> list[str]:
        return self._reading.preferences().get("no series", "").split()

    def _start(self, book: str, **order: Any) -> Job:
        return UserJobs(self._access).start("rearrange", book, self.run, edition=self._edition(book), **order)

    def _edition(self, book: str) -> str:
        return self._access.catalog.entry(self._access.book(book).id).stamp.edition


def _offer_key(books: Sequence[Book]) -> str:
    return digest(*sorted(book.id for book in books))
