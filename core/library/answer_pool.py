"""The questions that this process is answering, for all of its users."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial

from cachetools import LRUCache

from ..answering.ask_context import AskContext
from ..base.answer import Answer, Step
from ..users.conversations import Turn

WORKERS = 32
KEPT_COMPARISONS = 200


@dataclass(kw_only=True, eq=False)
class AnswerProgress:
    """How far an answer has got, and the means to stop it."""

    steps: list[Step] = field(default_factory=list)
    draft: Answer | None = None
    stop: threading.Event = field(default_factory=threading.Event)

    def watching(self, ask_context: AskContext) -> AskContext:
        on_draft = partial(setattr, self, "draft")
        return replace(ask_context, on_step=self.steps.append, on_draft=on_draft, stop=self.stop)


@dataclass(eq=False)
class Comparison(AnswerProgress):
    done: Future[Answer] = field(default_factory=Future)


@dataclass(eq=False)
class PendingTurn(AnswerProgress):
    """A turn that this process is answering, or one that the store would not take."""

    turn: Turn
    stored: bool
    done: Future[None] = field(default_factory=Future)


class AnswerPool:
    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(WORKERS)
        self.lock = threading.RLock()
        self.pending: dict[tuple[str, str, str], PendingTurn] = {}  # by user, conversation and turn
        self.comparisons: LRUCache[str, Comparison] = LRUCache(KEPT_COMPARISONS)
