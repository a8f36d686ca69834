"""Backing up, restoring, checking and repairing from the app. Each is a job, so that it outlasts a reload."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ...base.errors import InputError, StoreError
from ...base.private_files import ScratchFolder
from ..access import LibraryAccess
from ..jobs import Job
from .backups import CopyReport
from .operations import Maintenance


@dataclass(frozen=True)
class Backup:
    path: Path
    copied: CopyReport
    folder: ScratchFolder  # which goes when the job is dismissed


class MaintenanceJobs:
    def __init__(self, access: LibraryAccess) -> None:
        self._shared = access.shared
        self._user = access.user
        self._catalog = access.catalog

    @property
    def allowed(self) -> bool:
        """A backup holds everybody's books, conversations and accounts."""
        return self._user.is_admin

    def finished_backup(self) -> Path | None:
        job = self.latest()
        return job.result.path if job and isinstance(job.result, Backup) else None

    def latest(self) -> Job | None:
        jobs = self._shared.jobs.all() if self.allowed else []
        return next((job for job in reversed(jobs) if job.kind == "upkeep"), None)

    def back_up(self) -> None:
        def work(job: Job) -> Backup:
            folder = ScratchFolder(self._shared.home)
            path = folder.path / time.strftime("yomitoki-%Y-%m-%d-%H%M.backup")
            return Backup(path, self._maintenance().back_up(path, job.progress), folder)

        self._start("backup", work)

    def restore(self, name: str, data: bytes) -> None:
        def work(job: Job) -> CopyReport:
            with closing(ScratchFolder(self._shared.home)) as folder:
                path = folder.path / "backup"
                try:
                    path.write_bytes(data)
                except OSError as error:
                    reason = error.strerror or ""
                    raise StoreError("{path} cannot be written: {reason}", path=str(path), reason=reason) from None
                return self._maintenance().restore(path, job.progress, name)

        self._start("restore", work)

    def check(self) -> None:
        self._start("check", lambda job: self._maintenance().check(job.progress))

    def repair(self) -> None:
        self._start("repair", lambda job: self._maintenance().repair(job.progress))

    def _maintenance(self) -> Maintenance:
        return Maintenance(self._shared, self._user)

    def _start(self, task: str, work: Callable[[Job], object]) -> None:
        self._user.check_is_admin()
        if task != "restore" and not self._user.id and self._catalog.hidden():
            raise InputError("This library has private books. Start it with sign-in for this, or use the command.")
        jobs = self._shared.jobs
        jobs.dismiss([job for job in jobs.all() if job.kind == "upkeep"])
        jobs.start(Job("upkeep", task, self._user.id), work)
