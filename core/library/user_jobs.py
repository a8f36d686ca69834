"""The background work that one user may see, start and stop."""

from typing import Any

from .access import LibraryAccess
from .jobs.job import Job, Kind, Work

ON_A_BOOK = ("update", "rearrange", "vectors", "build", "lines")


class UserJobs:
    def __init__(self, access: LibraryAccess) -> None:
        self._catalog = access.catalog
        self._user = access.user
        self._jobs = access.shared.jobs

    def start(self, kind: Kind, subject: str, work: Work, **order: Any) -> Job:
        return self._jobs.start(Job(kind, subject, self._user.id, order=order), work)

    def cancel(self, job: Job) -> None:
        self._user.check_owns(job.owner)
        self._jobs.cancel(job)

    def dismiss(self, jobs: list[Job]) -> None:
        """Someone else's outcome stays until they have seen it."""
        self._jobs.dismiss([job for job in jobs if job.owner == self._user.id])

    def running(self) -> list[Job]:
        """Their own work, and any on a book that they can see."""
        active = [job for job in self._jobs.all() if job.active]
        books = self._catalog.entries() if active else {}

        def concerns_them(job: Job) -> bool:
            if job.kind in ON_A_BOOK:
                return job.subject in books
            return job.kind == "download" or job.owner == self._user.id

        return list(filter(concerns_them, active))

    def own(self, kind: Kind) -> list[Job]:
        return [job for job in self._jobs.all() if job.kind == kind and job.owner == self._user.id]

    def latest(self, kind: Kind, subject: str) -> Job | None:
        return next((job for job in reversed(self._jobs.about(subject)) if job.kind == kind), None)
