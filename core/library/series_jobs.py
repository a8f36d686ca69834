"""Joining, splitting and undoing an update in the app, and the series that it offers to join."""

from collections.abc import Callable, Sequence

from ..base.book import Book
from ..base.digests import digest
from ..base.progress import Progress
from ..growth.joining import check_joinable
from ..growth.series_titles import series_among
from .access import LibraryAccess
from .jobs import Job
from .model_jobs import ModelJobs
from .reading_state import ReadingState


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
        return self._start(books[0], lambda progress: [self._access.join(books, title=title, progress=progress)])

    def split(self, book: str) -> Job:
        def work(progress: Progress) -> list[Book]:
            volumes = self._access.split(book, progress=progress)
            self.decline(volumes)  # or they would be offered again at once
            return volumes

        return self._start(book, work)

    def undo(self, book: str) -> Job:
        return self._start(book, lambda progress: [self._access.undo(book, progress=progress)])

    def _declined(self) -> list[str]:
        return self._reading.preferences().get("no series", "").split()

    def _start(self, book: str, work: Callable[[Progress], list[Book]]) -> Job:
        def run(job: Job) -> list[Book]:
            books = work(job.progress)
            for made in books:
                self._model_jobs.make_vectors(made.id)
            return books

        return self._access.shared.jobs.start(Job("rearrange", book, self._access.user.id), run)


def _offer_key(books: Sequence[Book]) -> str:
    return digest(*sorted(book.id for book in books))
