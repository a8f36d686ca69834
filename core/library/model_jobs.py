"""What a book is given in the background: newer rules, vectors, and a graph by the model."""

from ..base.errors import InputError, Message, ModelError, say
from ..graph.gathering.model_build import BuildReport, Estimate, characters_read
from ..models.local_encoder import local_encoder
from ..models.local_model_table import MEGABYTES, PHRASE_FINDERS
from .access import LibraryAccess
from .jobs.job import INTERRUPTED, Job
from .reading_state import ReadingState
from .user_jobs import UserJobs


class ModelJobs:
    """It is the ModelSupplier of the app's questions, which wait for nothing."""

    def __init__(self, access: LibraryAccess, reading: ReadingState, user_jobs: UserJobs) -> None:
        self._access = access
        self._reading = reading
        self._user_jobs = user_jobs
        self._jobs = access.shared.jobs

    def is_stale(self, book: str) -> bool:
        return self._access.catalog.is_stale(self._access.catalog.entry(book))

    def catch_up(self) -> None:
        """Remakes stale books, and makes the vectors that cost nothing."""
        catalog = self._access.catalog
        embedder = self._access.embedder() if self._access.settings.embeddings == "local" else None
        for book, entry in reversed(catalog.entries().items()):
            if catalog.is_stale(entry):
                self._jobs.start(Job("update", book), self.run_update)
            if embedder and embedder.name not in entry.embedders:
                self._jobs.start(Job("vectors", book), self.run_vectors)

    def has_vectors(self, book: str) -> bool:
        return self._access.embedder() is not None and not self.lacks_vectors(book)

    def lacks_vectors(self, book: str) -> bool:
        embedder = self._access.embedder()
        return embedder is not None and embedder.name not in self._access.catalog.entry(book).embedders

    def make_vectors(self, book: str) -> None:
        if self.lacks_vectors(book):
            self._jobs.start(Job("vectors", book), self.run_vectors)

    def run_update(self, job: Job) -> None:
        self._access.loader.current(job.subject)

    def run_vectors(self, job: Job) -> None:
        if model := self._access.vector_model():
            local_encoder(model).load(job.during(say("Downloading {name} (MB)", name=model.rpartition("/")[2])))
        job.phase = None
        self._access.embed(job.subject, progress=job.progress)

    def downloads_ahead(self) -> list[Message]:
        """Those that start without being asked for."""
        model = self._access.vector_model()
        finder = PHRASE_FINDERS["en"]
        found = []
        if model in MEGABYTES and not local_encoder(model).is_downloaded():
            size = MEGABYTES[model]
            found.append(say("The first book starts a download of {size} MB, for search by meaning.", size=size))
        if model and not self._access.settings.has_model and not local_encoder(finder).is_downloaded():
            size = MEGABYTES[finder]
            found.append(say("The first English question downloads {size} MB, to point out answers.", size=size))
        return found

    def want_vectors(self, book: str) -> None:
        """A question does not wait for vectors. It is told why they failed last time, while they are tried again."""
        last = self._user_jobs.latest("vectors", book)
        self.make_vectors(book)
        if last and last.error:
            raise ModelError(last.error)

    def download(self, model: str) -> None:
        if not local_encoder(model).is_downloaded():
            self._jobs.start(Job("download", model), lambda job: local_encoder(model).load(job.progress))

    def want_model(self, model: str) -> None:
        """Nor does it wait for a download."""
        if not local_encoder(model).is_downloaded():
            last = self._user_jobs.latest("download", model)
            self.download(model)
            waiting = say("{model} ({size} MB) is still being downloaded.", model=model, size=MEGABYTES[model])
            raise ModelError(last.error if last and last.error else waiting)

    def built_share(self, book: str) -> float:
        """How much of the book a model has read for the graph."""
        loader = self._access.loader
        entry = self._access.catalog.entry(book)
        read = loader.cache.get((book, entry.revision, "built"), 0, lambda: characters_read(loader.cache.facts(book)))
        return min(read / entry.book.length, 1)

    def estimate(self, book: str) -> Estimate:
        return self._access.estimate(book, until=self._reading.guards().get(book))

    def build(self, book: str, max_tokens: int | None) -> Job:
        """Only what this person has read is sent."""
        until = self._reading.guards().get(book)
        return self._user_jobs.start("build", book, self.run_build, until=until, max_tokens=max_tokens)

    def run_build(self, job: Job) -> BuildReport:
        if job.starts > 1 and job.order["max_tokens"] is not None:  # how much of the cap is spent is not known
            raise InputError(INTERRUPTED)
        return self._access.build(job.subject, **job.order, progress=job.progress, stop=job.stop)

    def estimate_lines(self, book: str) -> Estimate:
        return self._access.estimate_lines(book, until=self._reading.guards().get(book))

    def write_lines(self, book: str) -> Job:
        return self._user_jobs.start("lines", book, self.run_lines, until=self._reading.guards().get(book))

    def run_lines(self, job: Job) -> BuildReport:
        return self._access.write_lines(job.subject, **job.order, progress=job.progress, stop=job.stop)
