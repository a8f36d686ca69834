"""What surrounds a question: the books, the guards and the conversation so far."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..base.answer import Answer, Step
from .live_drafts import OnDraft


@dataclass(frozen=True)
class AskContext:
    """What surrounds a question."""

    books: Sequence[str] = ()  # none lets the question choose
    positions: Mapping[str, int] = field(default_factory=dict)
    history: Sequence[Answer] = ()
    in_hand: str = ""  # the book that is meant unless the question points elsewhere
    on_step: Callable[[Step], None] = lambda step: None
    on_draft: OnDraft | None = None
    stop: threading.Event | None = None
