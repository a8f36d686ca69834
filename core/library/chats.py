"""Questions answered in the background, so that no click, reload or closed tab can lose one."""

import logging
import threading
from collections.abc import Callable, Container
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from cachetools import LRUCache

from ..answering import strategies
from ..answering.ask_context import AskContext
from ..answering.rules.word_counts import counts_everywhere
from ..base import limits
from ..base.answer import Answer, Step
from ..base.book import Span
from ..base.citations import block_quote, markdown_line, status_label
from ..base.errors import Message, StoreError, YomitokiError, say, unexpected
from ..base.escaping import escape_markdown
from ..retrieval.options import Options
from ..users.conversations import Conversations, Request, Turn, new_id

if TYPE_CHECKING:
    from .user_library import UserLibrary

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
    """What all readers of one process share."""

    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(WORKERS)
        self.lock = threading.RLock()
        self.pending: dict[tuple[str, str, str], PendingTurn] = {}  # by person, conversation and turn
        self.comparisons: LRUCache[str, Comparison] = LRUCache(KEPT_COMPARISONS)


class Chats:
    def __init__(self, reader: "UserLibrary") -> None:
        self._reader = reader
        self._library = reader.library
        self._shared = reader.library.answering
        self._saved = Conversations(reader.library.store, reader.person)

    def titles(self) -> dict[str, str]:
        return self._saved.titles()

    def turns(self, conversation: str) -> dict[str, Turn | None]:
        """Oldest first. None is a turn that cannot be read."""
        with self._shared.lock:
            pending = {key: work.turn for key, work in self._pending(conversation).items()}
        return dict(sorted((self._saved.turns(conversation).all() | pending).items()))

    def underway(self, conversation: str, key: str) -> AnswerProgress:
        return self._pending(conversation).get(key) or AnswerProgress()

    def ask(self, conversation: str, request: Request, instead_of: str = "") -> None:
        """`instead_of` names a turn whose answer this one replaces."""
        limits.check_question(request.question)
        strategies.check(request.strategy, self._library.settings)
        with self._shared.lock:
            turns = self.turns(conversation)
            waiting = {key: turn for key, turn in turns.items() if turn and turn.waiting}
            if instead_of in waiting or any(turn.request == request for turn in waiting.values()):
                return  # the second half of a double click
            old = turns.get(instead_of)
            key = instead_of or new_id()
            turn = Turn(request, old.answer if old else None, waiting=True)
            self._start(conversation, key, PendingTurn(turn, self._save(conversation, key, turn) is None))

    def wait(self, conversation: str, seconds: float) -> None:
        """Also takes up questions that a restart left unanswered."""
        with self._shared.lock:
            for key, turn in self.turns(conversation).items():
                if turn and turn.waiting and key not in self._pending(conversation):
                    self._start(conversation, key, PendingTurn(turn, stored=True))
            running = [work.done for work in self._pending(conversation).values()]
        wait(running, seconds)

    def remove_turn(self, conversation: str, key: str) -> None:
        with self._shared.lock:
            work = self._shared.pending.pop((self._reader.person, conversation, key), None)
            if work:
                work.stop.set()
            if work is None or work.stored:
                self._saved.turns(conversation).delete(key)

    def delete(self, conversation: str) -> None:
        with self._shared.lock:
            self._saved.delete(conversation)
            for key in self._pending(conversation):
                self._shared.pending.pop((self._reader.person, conversation, key)).stop.set()

    def compare(self, request: Request, options: Options, run: bool) -> Comparison | None:
        """One strategy's answer, kept for a reload. Without `run`, only an earlier one is given."""
        limits.check_question(request.question)
        reader = self._reader
        ask_context = AskContext(request.books, self._reader.guards(), in_hand=request.in_hand)
        question = request.question
        strategy = request.strategy
        key = repr((reader.person, request, options, ask_context.positions))
        with self._shared.lock:
            earlier = self._shared.comparisons.get(key)
            if run and (earlier is None or earlier.done.done()):
                work = self._shared.comparisons[key] = Comparison()
                work.done = self._shared.pool.submit(
                    self._library.answer, question, strategy, options, work.watching(ask_context), reader.shelving
                )
            return self._shared.comparisons.get(key)

    def as_markdown(self, conversation: str, translate: Callable[[Message], str] = str) -> str:
        guards = self._reader.guards()
        blocks = []
        books = {key: book.cut(guards.get(key, book.length)) for key, book in self._reader.books().items()}

        def aside(message: Message) -> str:
            return f"*{markdown_line(translate(message))}*"

        for turn in self.turns(conversation).values():
            if turn is None:
                blocks.append(aside(say("A question and its answer cannot be read, and were skipped.")))
                continue
            blocks.append(f"## {markdown_line(turn.request.question)}")
            if turn.answer is None:
                blocks.append(aside(turn.error or say("Not answered yet.")))
            elif turn.answer.spoils(guards):
                blocks.append(aside(say("This answer is hidden, because it drew on text beyond where you have read.")))
            else:
                blocks += [] if turn.answer.status == "excerpt" else [escape_markdown(turn.answer.answer)]
                blocks.append(aside(status_label(turn.answer)))
                blocks += map(aside, turn.answer.notes)
                blocks += [block_quote(span, books.get(span.book)) for span in self._sources(turn.answer, books)]
        return "\n\n".join(blocks) + "\n"

    def _sources(self, answer: Answer, books: Container[str]) -> list[Span]:
        """A counted word means little without its sentence."""
        if not answer.counted:
            return answer.evidence
        views = {book: self._reader.view(book, answer.seen.get(book)) for book in answer.books if book in books}
        spans = (views[s.book].sentence_span(s.start, s.end) if s.book in views else s for s in answer.evidence)
        return list(dict.fromkeys(spans))

    def _pending(self, conversation: str) -> dict[str, PendingTurn]:
        with self._shared.lock:
            own = self._reader.person, conversation
            return {name[2]: work for name, work in self._shared.pending.items() if name[:2] == own}

    def _save(self, conversation: str, key: str, turn: Turn) -> Message | None:
        """A read-only or full library can still be asked, so a failure is returned and not raised."""
        try:
            self._saved.save(conversation, key, turn)
        except StoreError as error:
            return error.message
        return None

    def _start(self, conversation: str, key: str, work: PendingTurn) -> None:
        earlier = [other.done for name, other in self._pending(conversation).items() if name < key]
        self._shared.pending[self._reader.person, conversation, key] = work
        work.done = self._shared.pool.submit(self._run, conversation, key, work, earlier)

    def _run(self, conversation: str, key: str, work: PendingTurn, earlier: list[Future[None]]) -> None:
        wait(earlier)  # a follow-up needs the answer before it
        name = (self._reader.person, conversation, key)
        records = self._saved.turns(conversation)
        with ExitStack() as stack:
            with suppress(StoreError):  # another process may be answering the same turn
                stack.enter_context(self._library.store.lock(f"conversation:{conversation}"))
            try:
                if work.stored and not ((saved := records.get(key)) and saved.waiting):
                    with self._shared.lock:
                        self._shared.pending.pop(name, None)
                    return
                turn = Turn(work.turn.request, self._answer(conversation, key, work))
            except YomitokiError as error:
                turn = replace(work.turn, error=error.message, waiting=False)
            except Exception as error:  # or the question would wait for ever
                logging.getLogger("yomitoki").exception("A question failed")
                turn = replace(work.turn, error=unexpected(error), waiting=False)
            with self._shared.lock:
                if self._shared.pending.get(name) is not work:
                    return  # deleted meanwhile
                if failure := self._save(conversation, key, turn):
                    work.turn = replace(turn, error=turn.error or say("This was not saved. {reason}", reason=failure))
                else:
                    del self._shared.pending[name]

    def _answer(self, conversation: str, key: str, work: PendingTurn) -> Answer:
        request = work.turn.request
        before = work.turn.answer
        history = [turn.answer for at, turn in self.turns(conversation).items() if at < key and turn and turn.answer]
        books = [self._library.catalog.entry(book).book.id for book in request.books]
        ask_context = work.watching(AskContext(books, self._reader.guards(), history, request.in_hand))
        options = Options(fuller=request.fuller, allow_scan=request.allow_scan, rerank=request.rerank)
        answer = self._library.answer(request.question, request.strategy, options, ask_context, self._reader.shelving)
        # A count over the library lists books, and chooses none of them.
        if request.in_hand not in answer.books and not counts_everywhere(request.question, self._library.loader):
            self._reader.prefer("book", answer.books[0])
        if before and not answer.runners_up:  # so that the way back stays one click
            answer.runners_up = [book for book in (*before.books, *before.runners_up) if book not in answer.books]
        return answer
