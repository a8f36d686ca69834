"""What an answerer is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..base.answer import Answer, AnswerForm, More, Prose, Status, Step
from ..base.book import Span
from ..base.errors import Message
from ..books.guarded_books import GuardedBooks
from ..books.view import View
from ..language.wordings import Wordings
from ..retrieval.query import Query
from ..retrieval.stages import Retrieval
from .live_drafts import Drafts
from .questions.parsing import ParsedQuestion
from .questions.referents import REMEMBERED_TURNS

REMEMBERED_LENGTH = 300  # characters of each answer


@dataclass(frozen=True)
class ReadingContext:
    """Enough to read books, with or without a question."""

    query: Query
    views: list[View]
    view: Callable[[str], View]  # opens any book at the reader's position, and notes that it was read
    pinned: bool  # the user chose the book, so no other is opened
    library: GuardedBooks


@dataclass(frozen=True)
class AnswerContext(ReadingContext):
    question: ParsedQuestion
    history: Sequence[Answer]
    report: Callable[[Step], None]
    drafts: Drafts

    @property
    def wordings(self) -> Wordings:
        return self.question.wordings

    @property
    def earlier_turns(self) -> str:
        return "\n".join(
            f"Q: {turn.question}\nA: {turn.answer[:REMEMBERED_LENGTH]}" for turn in self.history[-REMEMBERED_TURNS:]
        )


@dataclass(frozen=True)
class Verdict:
    status: Status
    answer: str
    evidence: tuple[Span, ...] = ()
    notes: tuple[Message, ...] = ()
    found: Retrieval | None = None  # what to show beside it, if that is not what was retrieved
    form: AnswerForm = Prose()
    likely: bool = False
    scan_tokens: int = 0
    offers: tuple[str, ...] = ()
    more: More | None = None


def not_found(context: AnswerContext) -> Verdict:
    replies = context.wordings.replies
    is_cut = any(view.is_cut for view in context.views)
    return Verdict("not_found", replies.not_found_so_far if is_cut else replies.not_found)
