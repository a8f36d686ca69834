"""Backing up, restoring, checking and repairing from the app. Each is a job, so that it outlasts a reload."""

import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ...base.errors import InputError, StoreError
from ...base.private_files import SCRATCH_PREFIX, ScratchFolder
from ..access import LibraryAccess
from ..jobs.job import Job
from .backups import CopyReport
from .check_and_repair import CheckReport
from .operations import Maintenance


@dataclass(frozen=True)
class Backup:
    path: Path
    copied: CopyReport

    @property
    def is_here(self) -> bool:
        """It lies on the machine that made it, until its job is dismissed."""
        return self.path.parent.name.startswith(SCRATCH_PREFIX) and self.path.is_file()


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
        return job.result.path if job and isinstance(job.result, Backup) and job.result.is_here else None

    def latest(self) -> Job | None:
        jobs = self._shared.jobs.all() if self.allowed else []
        return next((job for job in reversed(jobs) if job.kind == "upkeep"), None)

    def back_up(self) -> None:
        self._start("backup")

    def restore(self, name: str, data: bytes) -> None:
        self._start("restore", name, data)

    def check(self) -> None:
        self._start("check")

    def repair(self) -> None:
        self._start("repair")

    def run(self, job: Job) -> Backup | CopyReport | CheckReport:
        maintenance = Maintenance(self._shared, self._user)
        if job.subject == "backup":
            return self._back_up(job, maintenance)
        if job.subject == "restore":
            return self._restore(job, maintenance)
        return maintenance.repair(job.progress) if job.subject == "repair" else maintenance.check(job.progress)

    def _back_up(self, job: Job, maintenance: Maintenance) -> Backup:
        folder = ScratchFolder(self._shared.home)
        job.scratch = folder
        path = folder.path / time.strftime("yomitoki-%Y-%m-%d-%H%M.backup")
        return Backup(path, maintenance.back_up(path, job.progress))

    def _restore(self, job: Job, maintenance: Maintenance) -> CopyReport:
        with closing(ScratchFolder(self._shared.home)) as folder:
            path = folder.path / "backup"
            try:
                path.write_bytes(self._shared.jobs.file_of(job))
            except OSError as error:
                reason = error.strerror or ""
                raise StoreError("{path} cannot be written: {reason}", path=str(path), reason=reason) from None
            return maintenance.restore(path, job.progress, job.order["name"])

    def _start(self, task: str, name: str = "", file: bytes | None = None) -> None:
        self._user.check_is_admin()
        if task != "restore" and not self._user.id and self._catalog.hidden():
            raise InputError("This library has private books. Start it with sign-in for this, or use the command.")
        jobs = self._shared.jobs
        jobs.dismiss([job for job in jobs.all() if job.kind == "upkeep"])
        jobs.start(Job("upkeep", task, self._user.id, order={"name": name}), self.run, file)
