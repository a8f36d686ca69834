"""The jobs of all of the app's processes, as one list. Until `serve` is called it has only this process's."""

import logging
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ...base import limits
from ...base.errors import InputError, StoreError
from ...base.shared_files import SharedFiles
from ...models.model_errors import STOPPED
from ...store.protocols import Locks
from .board import JobBoard, Peer
from .job import INTERRUPTED, Job, Kind, Work
from .queues import JobQueues

UPLOADS = "uploads"
LOOK_SECONDS = 0.5
MOST_STARTS = 2  # a job may be what ends the app
CHORES = ("update", "vectors")  # which every process finds to do for itself when it starts
ENDS_WITH_ITS_PROCESS = (*CHORES, "upkeep")  # whose outcomes are not taken up. A backup's file is gone by then.
SHOWN = [field.name for field in fields(Job) if field.name not in ("stop", "scratch")]  # its state last


@dataclass(frozen=True)
class Recipe:
    """How a process reads and does a kind of job that another has started."""

    work: Work
    result: TypeAdapter[Any]
    may_cost: bool = False


class ServerJobs:
    """Sharing is never a condition: where nothing can be written, a job still goes ahead."""

    def __init__(self, files: SharedFiles, locks: Locks, home: Path) -> None:
        self._files = files
        self._locks = locks
        self._home = home
        self._own = JobQueues(self._exchange)
        self._others: dict[str, Job] = {}  # each is kept up to date in place, since pages hold on to them
        self._uploads: dict[str, bytes | None] = {}  # of its own jobs. None for one that only the shared files hold.
        self._recipes: Mapping[Kind, Recipe] = {}
        self._board: JobBoard | None = None
        self._lock = threading.RLock()
        self._closed = threading.Event()

    def serve(self, recipes: Mapping[Kind, Recipe]) -> None:
        """A kind that has no recipe is not shared."""
        self._recipes = recipes
        self._board = JobBoard(self._files, self._home)
        self._exchange()
        threading.Thread(target=self._keep_up, daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            if self._board:
                self._board.leave()
            self._board = None

    def all(self) -> list[Job]:
        """Oldest first."""
        own = self._own.jobs
        return sorted(dict.fromkeys([*own, *self._others.values()]), key=lambda job: job.id) if self._others else own

    def about(self, subject: str) -> list[Job]:
        return [job for job in self.all() if job.subject == subject]

    def start(self, job: Job, work: Work, file: bytes | None = None) -> Job:
        """If the same work is already under way, that job is returned."""
        with self._lock:
            if job.kind not in CHORES:
                self._exchange()
            if same := next((other for other in self.all() if job.is_same_work(other) and other.active), None):
                return same
            if file is not None:
                job.has_file = True
                self._uploads[job.id] = file
            self._own.add(job, work)
            if job.kind not in CHORES:
                self._post()
            if self._board and file is not None and len(file) <= limits.FILE_BYTES:
                with suppress(StoreError):
                    self._files.write(UPLOADS, job.id, file)
        return job

    def file_of(self, job: Job) -> bytes:
        file = self._uploads.get(job.id)
        if file is None and not (file := self._files.read(UPLOADS, job.id)):
            raise InputError(INTERRUPTED)
        return file

    def cancel(self, job: Job) -> None:
        with self._lock:
            if self._board and job.id in self._others and job.active:
                self._board.wish(job.id, "cancel")
            self._own.cancel(job)
            self._post()

    def dismiss(self, jobs: Iterable[Job]) -> None:
        """Those that have ended."""
        if ended := {job for job in jobs if not job.active}:
            with self._lock:
                self._own.forget(ended)
                for job in ended:
                    if self._board and job.id in self._others:
                        self._board.wish(job.id, "dismiss")
                self._others = {name: job for name, job in self._others.items() if job not in ended}
                self._post()

    def _keep_up(self) -> None:
        while not self._closed.wait(LOOK_SECONDS):
            try:
                self._exchange()
            except Exception:  # or this process would be taken for dead
                logging.getLogger("yomitoki").exception("Sharing the jobs failed")

    def _exchange(self) -> None:
        with self._lock, suppress(StoreError):
            if board := self._board:
                self._look(board)
                if board.dead():
                    self._take_up(board)
                self._grant_wishes(board)
                self._show_others(board)
        self._post()

    def _look(self, board: JobBoard) -> None:
        board.look()
        if board.was_taken_for_dead:
            for job in filter(self._is_shared, self._own.jobs):
                self._give_up(job)
            board.post([])

    def _post(self) -> None:
        with self._lock, suppress(StoreError):
            jobs = self._own.jobs
            for needless in self._uploads.keys() - {job.id for job in jobs if job.has_file}:
                self._files.delete(UPLOADS, needless)
                del self._uploads[needless]
            if self._board:
                self._board.post([job for job in jobs if self._is_shared(job)])

    def _is_shared(self, job: Job) -> bool:
        return job.kind in self._recipes and not (job.kind in CHORES and job.state == "done")

    def _grant_wishes(self, board: JobBoard) -> None:
        own = {job.id: job for job in self._own.jobs}
        posted = {job.id for peer in board.peers.values() for job in peer.posting.jobs}
        for name, wish in board.wishes:
            if name in own and wish == "cancel":
                self._own.cancel(own[name])
            elif name in own:
                self._own.forget([own[name]])
            if name not in posted:
                self._post()  # first, so that a dismissed job does not come back for a moment
                board.withdraw(name, wish)

    def _show_others(self, board: JobBoard) -> None:
        own = {job.id: job for job in self._own.jobs}
        others = {}
        for peer in board.peers.values():
            for posted in peer.posting.jobs:
                if posted.id in own and posted.moves > own[posted.id].moves:
                    self._give_up(own.pop(posted.id))
                if posted.id not in own and (posted.id, "dismiss") not in board.wishes:
                    others[posted.id] = self._shown(posted, peer, board)
        for name, gone in self._others.items():
            if name not in others and name not in own:
                gone.state = "done"  # so that a page which watches it is drawn again
        self._others = others

    def _shown(self, posted: Job, peer: Peer, board: JobBoard) -> Job:
        job = self._others.get(posted.id) or Job(posted.kind, posted.subject)
        try:
            if posted.result is not None:
                posted.result = self._recipes[posted.kind].result.validate_python(posted.result)
        except ValidationError:  # from another release
            posted.result = None
            posted.end(INTERRUPTED)
        for name in SHOWN:
            setattr(job, name, getattr(posted, name))
        if posted.id in peer.posting.stopping or (posted.id, "cancel") in board.wishes:
            job.stop.set()
        return job

    def _give_up(self, job: Job) -> None:
        """This process stalled, and another has taken the job up."""
        self._uploads.pop(job.id, None)
        self._own.cancel(job)
        self._own.forget([job])

    def _take_up(self, board: JobBoard) -> None:
        with self._locks.lock("jobs"):
            self._look(board)  # another process may have been first
            for name in board.dead():
                peer = board.peers[name]
                living = [other for key, other in board.peers.items() if key != name]
                known = {job.id: job.moves for other in living for job in other.posting.jobs}
                known |= {job.id: job.moves for job in self._own.jobs}
                for posted in peer.posting.jobs:
                    is_of_use = posted.active or posted.kind not in ENDS_WITH_ITS_PROCESS
                    if is_of_use and posted.moves > known.get(posted.id, -1):
                        self._adopt(self._shown(posted, peer, board), peer.was_seen_alive)
                board.post([job for job in self._own.jobs if self._is_shared(job)])
                board.remove(name)

    def _adopt(self, job: Job, was_seen_alive: bool) -> None:
        recipe = self._recipes[job.kind]
        job.moves += 1
        if job.has_file:
            self._uploads[job.id] = None
        if job.active:
            # Whoever closes the whole app may do so to stop the spending.
            is_unwanted = job.starts >= MOST_STARTS or (recipe.may_cost and not was_seen_alive)
            job.state = "waiting"
            if job.stop.is_set() or is_unwanted:
                job.end(STOPPED if job.stop.is_set() else INTERRUPTED)
        self._own.add(job, recipe.work)
