"""Where each process posts its jobs for the others to see, and where they ask it to stop or forget one."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from uuid import uuid4

from pydantic import TypeAdapter, ValidationError

from ...base.private_files import make_private_folder
from ...base.shared_files import SharedFiles
from .job import Job

Wish = Literal["cancel", "dismiss"]
FOLDER = "jobs"  # a posting is named after its process, and a wish is JOB.WISH
BEAT_SECONDS = 5
SILENT_SECONDS = 30  # after which a process is taken for dead


@dataclass(frozen=True)
class Posting:
    jobs: list[Job]
    stopping: list[str]
    beat: int  # which changes while its process lives


@dataclass
class Peer:
    """Another process, as this one has seen it. Only this one's clock is used."""

    written: bytes
    posting: Posting
    was_seen_alive: bool
    heard_at: float = field(default_factory=time.monotonic)


POSTING = TypeAdapter(Posting)


class JobBoard:
    def __init__(self, files: SharedFiles, home: Path) -> None:
        from filelock import FileLock

        self.peers: dict[str, Peer] = {}
        self.wishes: set[tuple[str, str]] = set()  # a job's id, and what is wished
        self.was_taken_for_dead = False
        self._files = files
        self._locks = home / "locks"
        self._name = uuid4().hex
        self._posted = b""
        self._looked_at: float | None = None
        # Held for life, so that on this machine a death is known at once.
        self._life = FileLock(self._locks / self._name, thread_local=False)
        with suppress(OSError):
            make_private_folder(home)
            self._life.acquire()

    def post(self, jobs: list[Job]) -> None:
        written = _written(jobs) if jobs else b""
        if written != self._posted:
            if jobs:
                self._files.write(FOLDER, self._name, written)
            else:
                self._files.delete(FOLDER, self._name)
            self._posted = written

    def look(self) -> None:
        files = self._files.read_all(FOLDER)
        now = time.monotonic()
        if self._looked_at and now - self._looked_at > BEAT_SECONDS:  # nobody is heard while the store is down or slow
            for peer in self.peers.values():
                peer.heard_at = now
        self.was_taken_for_dead = bool(self._posted) and self._name not in files
        self.wishes = {(job, wish) for job, _, wish in (name.partition(".") for name in files) if wish}
        peers = {}
        for name, written in files.items():
            if name in self.peers and self.peers[name].written == written:
                peers[name] = self.peers[name]
            elif name != self._name and "." not in name:
                with suppress(ValidationError):
                    peers[name] = Peer(written, POSTING.validate_json(written), self._looked_at is not None)
        self.peers = peers
        self._looked_at = now

    def wish(self, job: str, wish: Wish) -> None:
        self._files.write(FOLDER, f"{job}.{wish}", b"")
        self.wishes.add((job, wish))

    def withdraw(self, job: str, wish: str) -> None:
        self._files.delete(FOLDER, f"{job}.{wish}")

    def dead(self) -> list[str]:
        now = time.monotonic()
        return [name for name, peer in self.peers.items() if now - peer.heard_at > SILENT_SECONDS or self._died(name)]

    def remove(self, name: str) -> None:
        self._files.delete(FOLDER, name)
        del self.peers[name]
        with suppress(OSError):
            (self._locks / name).unlink()

    def leave(self) -> None:
        """Its lock's file stays, to show that it has gone."""
        self._life.release()
        with suppress(OSError):
            (self._locks / self._name).touch()

    def _died(self, name: str) -> bool:
        from filelock import FileLock

        lock = self._locks / name
        with suppress(OSError):  # a lock that is held times out, which is an OSError too
            if lock.exists():
                with FileLock(lock, timeout=0):
                    pass
                lock.touch()  # releasing it may have deleted it
                return True
        return False


def _written(jobs: list[Job]) -> bytes:
    """A job whose words are not valid Unicode is left out, so that the others are still shared."""
    stopping = [job.id for job in jobs if job.stop.is_set()]
    try:
        return POSTING.dump_json(Posting(jobs, stopping, int(time.monotonic() / BEAT_SECONDS)))
    except ValueError:
        return _written([job for job in jobs if len(jobs) > 1 and job.id.encode() in _written([job])])
