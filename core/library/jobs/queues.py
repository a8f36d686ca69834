"""The jobs that this process runs."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Collection

from ...base.errors import YomitokiError, unexpected
from ...models.model_errors import STOPPED
from .job import Job, Kind, Work

KEPT = 200  # that have ended


class JobQueues:
    """Each kind has a queue of its own, so that a new book never waits for another's vectors."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        """`on_change` is called before a job's work, and after it."""
        self.jobs: list[Job] = []
        self._on_change = on_change
        self._queues: dict[Kind, deque[tuple[Job, Work]]] = {}
        self._lock = threading.Lock()

    def add(self, job: Job, work: Work) -> None:
        """One that has ended is only kept."""
        with self._lock:
            old = set([kept for kept in self.jobs if not kept.active][:-KEPT])
            self.jobs = [*(kept for kept in self.jobs if kept not in old), job]
            if job.active:
                if job.kind not in self._queues:
                    self._queues[job.kind] = deque()
                    threading.Thread(target=self._serve, args=(job.kind,), daemon=True).start()
                self._queues[job.kind].append((job, work))

    def cancel(self, job: Job) -> None:
        """One that is still waiting ends now, and one that is running when it sees its `stop`."""
        job.stop.set()
        with self._lock:
            queue = self._queues.get(job.kind, deque())
            for waiting in [waiting for waiting in queue if waiting[0] is job]:
                queue.remove(waiting)
                job.end(STOPPED)

    def forget(self, jobs: Collection[Job]) -> None:
        with self._lock:
            self.jobs = [job for job in self.jobs if job not in jobs]

    def _serve(self, kind: Kind) -> None:
        while True:
            with self._lock:
                if not self._queues[kind]:
                    del self._queues[kind]
                    return
                job, work = self._queues[kind].popleft()
            job.state = "running"
            job.starts += 1
            self._on_change()
            try:
                if job.stop.is_set():  # in this very moment
                    raise YomitokiError(STOPPED)
                job.result = work(job)
                job.end(None)
            except YomitokiError as error:
                job.end(error.message)
            except Exception as error:  # the queue must outlive any one job
                logging.getLogger("yomitoki").exception("A %s job failed", kind)
                job.end(unexpected(error))
            self._on_change()
