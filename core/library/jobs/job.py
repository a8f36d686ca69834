"""One piece of background work: what was ordered, how far it has got, and what came of it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, InstanceOf

from ...base.errors import Message, say
from ...base.progress import Progress
from ...users.conversations import new_id

Kind = Literal["import", "update", "rearrange", "vectors", "build", "lines", "evaluate", "download", "pull", "upkeep"]
INTERRUPTED = say("The app stopped during this work. Start it again.")


@dataclass(eq=False)
class Job:
    kind: Kind
    subject: str  # a file's or a model's name, a book's id, or a task of upkeep
    owner: str = ""
    via: str = ""  # the control that started it, beside which its outcome belongs
    order: dict[str, Any] = field(default_factory=dict)  # all else that another process needs to do it, as JSON values
    id: str = field(default_factory=new_id)
    has_file: bool = False  # which is kept while the job needs it
    starts: int = 0
    moves: int = 0  # from one process to another
    done: int = 0
    total: int = 0
    phase: Message | None = None  # of work that has several
    result: Any = None
    error: Message | None = None
    asks: Literal["", "encoding", "place"] = ""  # what a refused file needs to be told, to be imported again
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    # These two stay in their process.
    stop: Annotated[InstanceOf[threading.Event], Field(exclude=True)] = field(default_factory=threading.Event)
    scratch: Annotated[object, Field(exclude=True)] = None  # a folder that lasts as long as the job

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

    def end(self, error: Message | None) -> None:
        self.error = error
        self.has_file = self.has_file and bool(self.asks)
        self.state = "failed" if error else "done"

    def is_same_work(self, other: "Job") -> bool:
        """Two files may share a name, and two people's runs are each their own."""
        shared = self.kind != "evaluate" or other.owner == self.owner
        return (other.kind, other.subject) == (self.kind, self.subject) and self.kind != "import" and shared


Work = Callable[[Job], object]
