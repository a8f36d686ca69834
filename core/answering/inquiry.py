"""One question on its way to an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..base.errors import Message
from ..base.types import Answer, Span, Status, Step
from ..books.shelf import View
from ..language import detect_language
from ..retrieval.protocol import Query, Retrieval
from .count_questions import Count

REMEMBERED_TURNS = 3


@dataclass
class Inquiry:
    question: str  # made to stand alone, if it was a follow-up
    query: Query
    views: list[View]
    pinned: bool = False  # the user chose the book, so no other is opened
    positions: Mapping[str, int] = field(default_factory=dict)
    history: Sequence[Answer] = ()
    on_step: Callable[[Step], None] = lambda step: None
    count: Count | None = None
    opened: set[str] = field(default_factory=set)  # every book that anything was read from
    found: Retrieval = field(default_factory=Retrieval)
    scan_tokens: int = 0

    @property
    def in_japanese(self) -> bool:
        return detect_language(self.question) in ("ja", "zh")

    @property
    def earlier_turns(self) -> str:
        return "\n".join(f"Q: {turn.question}\nA: {turn.answer[:300]}" for turn in self.history[-REMEMBERED_TURNS:])

    def view(self, book: str) -> View:
        self.opened.add(book)
        own = next((view for view in self.views if view.id == book), None)
        return own or self.views[0].shelf.view(book, self.positions.get(book))

    def step(self, action: Message, detail: str = "") -> None:
        self.found.trace.append(Step(action, detail))
        self.on_step(self.found.trace[-1])


@dataclass(frozen=True)
class Verdict:
    status: Status
    answer: str
    evidence: list[Span] = field(default_factory=list)
    counted: str = ""


def not_found(inquiry: Inquiry) -> Verdict:
    return Verdict("not_found", "本文には見つかりませんでした。" if inquiry.in_japanese else "Not found in the book.")
