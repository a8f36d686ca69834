"""What an answerer is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ..base.answer import Answer, Status, Step
from ..base.book import Span
from ..base.errors import Message
from ..books.view import View
from ..language import asked_in
from ..language.wordings import Wordings
from ..retrieval.query import Query
from ..retrieval.stages import Retrieval
from .live_drafts import Drafts

REMEMBERED_TURNS = 3


@dataclass(frozen=True)
class AnswerContext:
    typed: str  # which is what a model is given, with the earlier turns
    question: str  # made to stand alone, if it was a follow-up
    query: Query
    views: list[View]
    view: Callable[[str], View]  # opens any book at the reader's position, and notes that it was read
    pinned: bool  # the user chose the book, so no other is opened
    positions: Mapping[str, int]
    history: Sequence[Answer]
    report: Callable[[Step], None]
    drafts: Drafts

    @property
    def wordings(self) -> Wordings:
        return asked_in(self.question)[1]

    @property
    def earlier_turns(self) -> str:
        return "\n".join(f"Q: {turn.question}\nA: {turn.answer[:300]}" for turn in self.history[-REMEMBERED_TURNS:])


@dataclass(frozen=True)
class Verdict:
    status: Status
    answer: str
    evidence: tuple[Span, ...] = ()
    notes: tuple[Message, ...] = ()
    found: Retrieval | None = None  # what to show beside it, if that is not what was retrieved
    counted: str = ""
    likely: bool = False
    scan_tokens: int = 0
    phrase: Span | None = None
    extracts: bool = False
    offers: tuple[str, ...] = ()


def not_found(context: AnswerContext) -> Verdict:
    replies = context.wordings.replies
    is_cut = any(view.is_cut for view in context.views)
    return Verdict("not_found", replies.not_found_so_far if is_cut else replies.not_found)
