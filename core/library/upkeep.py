"""Backing up, restoring, checking and repairing from the app. Each is a job, so that it outlasts a reload."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from .backups import Copied
from .jobs import Job

if TYPE_CHECKING:
    from .api import Library


@dataclass(frozen=True)
class Backup:
    path: Path
    copied: Copied
    folder: TemporaryDirectory[str]  # which goes when the job is dismissed


class Upkeep:
    def __init__(self, library: "Library") -> None:
        self._library, self._person = library.whole, library.person

    @property
    def allowed(self) -> bool:
        """A backup holds everybody's books, conversations and accounts."""
        return self._person.is_admin

    def latest(self) -> Job | None:
        jobs = self._library.jobs.all() if self.allowed else []
        return next((job for job in reversed(jobs) if job.kind == "upkeep"), None)

    def back_up(self) -> None:
        def work(job: Job) -> Backup:
            folder = TemporaryDirectory()
            path = Path(folder.name, time.strftime("yomitoki-%Y-%m-%d-%H%M.backup"))
            return Backup(path, self._library.back_up(path, job.progress), folder)

        self._start("backup", work)

    def restore(self, name: str, data: bytes) -> None:
        def work(job: Job) -> Copied:
            with TemporaryDirectory() as folder:
                (path := Path(folder, "backup")).write_bytes(data)
                return self._library.restore(path, job.progress, name)

        self._start("restore", work)

    def check(self) -> None:
        self._start("check", lambda job: self._library.check(job.progress))

    def repair(self) -> None:
        self._start("repair", lambda job: self._library.repair(job.progress))

    def _start(self, task: str, work: Callable[[Job], object]) -> None:
        self._person.check_is_admin()
        jobs = self._library.jobs
        jobs.dismiss([job for job in jobs.all() if job.kind == "upkeep"])
        jobs.start(Job("upkeep", task, self._person.id), work)
