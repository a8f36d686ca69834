"""Work that goes on in the background of the app, whatever becomes of the page that started it."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from ..base.errors import Message, YomitokiError, unexpected
from ..base.progress import Progress
from ..models.model_errors import STOPPED

Kind = Literal["import", "update", "rearrange", "vectors", "build", "lines", "evaluate", "download", "pull", "upkeep"]
KEPT = 200


@dataclass(eq=False)
class Job:
    kind: Kind
    subject: str  # a file's or a model's name, a book's id, or a task of upkeep
    owner: str = ""
    via: str = ""  # the control that started it, beside which its outcome belongs
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    done: int = 0
    total: int = 0
    phase: Message | None = None  # of work that has several
    result: Any = None
    error: Message | None = None
    read_as: Callable[[str], object] | None = None  # imports a refused file again, in the encoding given
    add_to: Callable[[str], object] | None = None  # imports a doubtful file again: to this book, or if empty apart
    stop: threading.Event = field(default_factory=threading.Event)

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    def progress(self, done: int, total: int) -> None:
        self.done = done
        self.total = total

    def during(self, phase: Message) -> Progress:
        def report(done: int, total: int) -> None:
            self.phase = phase
            self.done = done
            self.total = total

        return report


class Jobs:
    """Each kind has a queue of its own, so that a new book never waits for another's vectors."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._queues: dict[Kind, deque[tuple[Job, Callable[[Job], Any]]]] = {}
        self._lock = threading.Lock()

    def start(self, job: Job, work: Callable[[Job], Any]) -> Job:
        """If the same work is already under way, that job is returned. Two files may share a name, though."""
        with self._lock:
            for other in self.about(job.subject):
                shared = job.kind != "evaluate" or other.owner == job.owner
                if other.active and other.kind == job.kind != "import" and shared:
                    return other
            old = [kept for kept in self._jobs if not kept.active][:-KEPT]
            self._jobs = [*(kept for kept in self._jobs if kept not in old), job]
            if job.kind not in self._queues:
                self._queues[job.kind] = deque()
                threading.Thread(target=self._serve, args=(job.kind,), daemon=True).start()
            self._queues[job.kind].append((job, work))
        return job

    def cancel(self, job: Job) -> None:
        """One that is still waiting ends now, and one that is running when it sees its `stop`."""
        job.stop.set()
        with self._lock:
            queue = self._queues.get(job.kind, deque())
            for waiting in [waiting for waiting in queue if waiting[0] is job]:
                queue.remove(waiting)
                job.error = STOPPED
                job.state = "failed"

    def all(self) -> list[Job]:
        return list(self._jobs)

    def about(self, subject: str) -> list[Job]:
        return [job for job in self._jobs if job.subject == subject]

    def dismiss(self, jobs: list[Job]) -> None:
        with self._lock:
            self._jobs = [job for job in self._jobs if job.active or job not in jobs]

    def _serve(self, kind: Kind) -> None:
        while True:
            with self._lock:
                if not self._queues[kind]:
                    del self._queues[kind]
                    return
                job, work = self._queues[kind].popleft()
            job.state = "running"
            try:
                job.result = work(job)
            except YomitokiError as error:
                job.error = error.message
            except Exception as error:  # the queue must outlive any one job
                logging.getLogger("yomitoki").exception("A %s job failed", kind)
                job.error = unexpected(error)
            job.state = "failed" if job.error else "done"
