"""One person's work on the shelf: adding, editing and removing books, and making their vectors and graphs."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..base.book import Book
from ..base.errors import InputError, Message, ModelError, say
from ..books.add_and_edit import Added, add_books, edit_book, set_private
from ..books.deriving import read_again
from ..books.removing import remove_book
from ..formats.encoding import EncodingError
from ..graph.gathering.model_build import Estimate, characters_read
from ..language import WEAKER_LANGUAGE, language_named
from ..models.local_encoder import local_encoder
from ..models.local_model_table import MEGABYTES, PHRASE_FINDERS
from ..samples import STORIES
from ..users.conversations import new_id
from .jobs import Job, Kind
from .waiting_imports import WaitingImport, WaitingImports

if TYPE_CHECKING:
    from ..sources.aozora_catalogue import Work
    from .api import Library

MOST_STARTS = 2


class BookEditor:
    def __init__(self, library: "Library") -> None:
        self._library = library
        self._person = library.person
        self._jobs = library.jobs
        self._waiting = WaitingImports(library.home)

    def add(self, name: str, data: bytes, encoding: str = "", via: str = "") -> Job:
        return self._import(name, data, encoding, via)

    def add_address(self, address: str, via: str = "") -> Job:
        from ..sources.download import allowed

        # Checked first, so that nothing typed can name a file on the server.
        return self._import(allowed(address), None, "", via)

    def search_catalogue(self, words: str) -> list["Work"] | None:
        """None until Aozora Bunko's catalogue has been fetched."""
        from ..sources import aozora_catalogue  # httpx is slow to import

        if not aozora_catalogue.cache_file().exists():
            return None
        return aozora_catalogue.search_catalogue(words) if words.strip() else []

    def fetch_catalogue(self) -> None:
        from ..sources import aozora_catalogue

        aozora_catalogue.download_catalogue(self._library.settings)

    def add_samples(self) -> None:
        for story in reversed(STORIES):  # the last one added is the one in hand
            self.add(story.name, story.read_bytes(), via="samples")

    def _import(self, name: str, data: bytes | None, encoding: str, via: str) -> Job:
        person = self._person.id
        private = bool(person and self._library.reader(person).preferences().get("private"))
        waiting = WaitingImport(new_id(), name, data is None, encoding, via, person, private)
        self._waiting.keep(waiting, data)
        return self.start_import(waiting, data)

    def start_import(self, waiting: WaitingImport, data: bytes | None) -> Job:
        library = self._library

        def run(job: Job) -> list[Added]:
            try:
                if waiting.starts >= MOST_STARTS:  # it may be what ends the app
                    raise InputError("The app stopped twice while it read this file. Add it again to retry.")
                self._waiting.note_start(waiting)
                results = add_books(
                    library.loader,
                    waiting.name,
                    data,
                    waiting.encoding,
                    waiting.private,
                    job.progress,
                    library.settings,
                )
            finally:
                self._waiting.forget(waiting)
            if waiting.owner and library.accounts.is_removed(waiting.owner):  # while it was being read
                for book in [added.book for added in results if added.book and added.book.private]:
                    remove_book(library.store, book.id)
                return []
            for added in results:
                if added.book:
                    library.reader(waiting.owner).prefer("book", added.book.id)
                    self.make_vectors(added.book.id)
                elif isinstance(added.error, EncodingError):
                    job.read_as = partial(again, job)
            return results

        def again(refused: Job, other: str) -> None:
            self._jobs.dismiss([refused])
            self._import(waiting.name, data, other, waiting.via)

        return self._jobs.start(Job("import", waiting.name, waiting.owner, waiting.via), run)

    def edit(self, shown: Book, title: str, author: str, encoding: str) -> Book:
        edited = edit_book(self._library.loader, shown, title, author, encoding)
        if edited.id != shown.id:
            self.make_vectors(edited.id)
        return edited

    def set_private(self, book: str, private: bool) -> None:
        set_private(self._library.loader, book, private)
        owner = self._library.whole.book(book).owner
        for job in self._jobs.about(book) if private else ():
            if job.kind == "build" and job.owner not in (owner, self._person.id):
                self._jobs.cancel(job)  # they would pay for what they cannot see

    def preview(self, book: str, encoding: str) -> str:
        """The text as another encoding would read it."""
        return read_again(self._library.store, self._library.book(book), encoding).body.text

    def remove(self, book: str) -> None:
        self._person.check_owns(self._library.book(book).owner)
        for job in self._jobs.about(book):
            self._jobs.cancel(job)
        self._library.remove(book)
        self._jobs.dismiss(self._jobs.about(book))

    def weakness(self, book: Book) -> Message | None:
        return None if language_named(book.language).wordings else WEAKER_LANGUAGE

    def is_stale(self, book: str) -> bool:
        return self._library.catalog.is_stale(self._library.catalog.entry(book))

    def resume(self) -> None:
        """Imports the files that were waiting, remakes stale books, and makes the vectors that cost nothing."""
        for waiting, data in self._waiting.all():
            self._library.reader(waiting.owner).shelving.start_import(waiting, data)
        for book in reversed(self._library.catalog.entries()):
            if self.is_stale(book):
                self._jobs.start(Job("update", book), lambda job: self._library.loader.current(job.subject))
            if self._library.settings.embeddings == "local":
                self.make_vectors(book)

    def has_vectors(self, book: str) -> bool:
        return self._library.embedder() is not None and not self.lacks_vectors(book)

    def lacks_vectors(self, book: str) -> bool:
        embedder = self._library.embedder()
        return embedder is not None and embedder.name not in self._library.catalog.entry(book).embedders

    def make_vectors(self, book: str) -> None:
        def work(job: Job) -> None:
            if model := self._library.vector_model():
                local_encoder(model).load(job.during(say("Downloading {name} (MB)", name=model.rpartition("/")[2])))
            job.phase = None
            self._library.embed(book, progress=job.progress)

        if self.lacks_vectors(book):
            self._jobs.start(Job("vectors", book), work)

    def downloads_ahead(self) -> list[Message]:
        """Those that start without being asked for."""
        model = self._library.vector_model()
        finder = PHRASE_FINDERS["en"]
        found = []
        if model in MEGABYTES and not local_encoder(model).is_downloaded():
            size = MEGABYTES[model]
            found.append(say("The first book starts a download of {size} MB, for search by meaning.", size=size))
        if model and not self._library.settings.has_model and not local_encoder(finder).is_downloaded():
            size = MEGABYTES[finder]
            found.append(say("The first English question downloads {size} MB, to point out answers.", size=size))
        return found

    def want_vectors(self, book: str) -> None:
        """A question does not wait for vectors. It is told why they failed last time, while they are tried again."""
        last = self.latest("vectors", book)
        self.make_vectors(book)
        if last and last.error:
            raise ModelError(last.error)

    def download(self, model: str) -> None:
        if not local_encoder(model).is_downloaded():
            self._jobs.start(Job("download", model), lambda job: local_encoder(model).load(job.progress))

    def want_model(self, model: str) -> None:
        """Nor does it wait for a download."""
        if not local_encoder(model).is_downloaded():
            last = self.latest("download", model)
            self.download(model)
            waiting = say("{model} ({size} MB) is still being downloaded.", model=model, size=MEGABYTES[model])
            raise ModelError(last.error if last and last.error else waiting)

    def built_share(self, book: str) -> float:
        """How much of the book a model has read for the graph."""
        loader = self._library.loader
        entry = self._library.catalog.entry(book)
        read = loader.cached((book, entry.revision, "built"), 0, lambda: characters_read(loader.facts(book)))
        return min(read / entry.book.length, 1)

    def estimate(self, book: str) -> Estimate:
        return self._library.estimate(book, until=self._guard(book))

    def build(self, book: str, max_tokens: int | None) -> Job:
        """Only what this person has read is sent."""
        build = self._library.build
        until = self._guard(book)
        return self.start(
            "build",
            book,
            lambda job: build(book, until=until, max_tokens=max_tokens, progress=job.progress, stop=job.stop),
        )

    def start(self, kind: Kind, subject: str, work: Callable[[Job], object]) -> Job:
        return self._jobs.start(Job(kind, subject, self._person.id), work)

    def cancel(self, job: Job) -> None:
        self._person.check_owns(job.owner)
        self._jobs.cancel(job)

    def dismiss(self, jobs: list[Job]) -> None:
        """Someone else's outcome stays until they have seen it."""
        self._jobs.dismiss([job for job in jobs if job.owner == self._person.id])

    def running(self) -> list[Job]:
        """Their own work, and any on a book that they can see."""
        active = [job for job in self._jobs.all() if job.active]
        books = self._library.catalog.entries() if active else {}

        def concerns_them(job: Job) -> bool:
            if job.kind in ("update", "vectors", "build"):
                return job.subject in books
            return job.kind == "download" or job.owner == self._person.id

        return list(filter(concerns_them, active))

    def own(self, kind: Kind) -> list[Job]:
        return [job for job in self._jobs.all() if job.kind == kind and job.owner == self._person.id]

    def latest(self, kind: Kind, book: str) -> Job | None:
        return next((job for job in reversed(self._jobs.about(book)) if job.kind == kind), None)

    def _guard(self, book: str) -> int | None:
        return self._library.reader(self._person.id).guards().get(book)
