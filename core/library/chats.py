"""Questions answered in the background, so that no click, reload or closed tab can lose one."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from dataclasses import replace

from ..answering import strategies
from ..answering.ask_context import AskContext
from ..answering.questions.parsing import count_asked
from ..base import limits
from ..base.answer import Answer
from ..base.errors import Message, StoreError, YomitokiError, say, unexpected
from ..retrieval.options import Options
from ..retrieval.query import ModelSupplier
from ..users.conversations import Conversations, Request, Turn, new_id
from .access import LibraryAccess
from .answer_pool import AnswerProgress, Comparison, PendingTurn
from .conversation_export import conversation_markdown
from .reading_state import ReadingState


class Chats:
    def __init__(self, access: LibraryAccess, reading: ReadingState, supplier: ModelSupplier) -> None:
        self._access = access
        self._user_id = access.user.id
        self._reading = reading
        self._supplier = supplier
        self._shared = access.shared.answer_pool
        self._saved = Conversations(access.store, access.user.id)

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
        strategies.check(request.strategy, self._access.settings)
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
            work = self._shared.pending.pop((self._user_id, conversation, key), None)
            if work:
                work.stop.set()
            if work is None or work.stored:
                self._saved.turns(conversation).delete(key)

    def delete(self, conversation: str) -> None:
        with self._shared.lock:
            self._saved.delete(conversation)
            for key in self._pending(conversation):
                self._shared.pending.pop((self._user_id, conversation, key)).stop.set()

    def compare(self, request: Request, options: Options, run: bool) -> Comparison | None:
        """One strategy's answer, kept for a reload. Without `run`, only an earlier one is given."""
        limits.check_question(request.question)
        ask_context = AskContext(request.books, self._reading.guards(), in_hand=request.in_hand)
        question = request.question
        strategy = request.strategy
        if not strategies.takes_filters(strategy):  # they are for the one beside it
            options = replace(options, relation_types=(), relation_property="")
        key = repr((self._user_id, request, options, ask_context.positions))
        with self._shared.lock:
            earlier = self._shared.comparisons.get(key)
            if run and (earlier is None or earlier.done.done()):
                work = self._shared.comparisons[key] = Comparison()
                work.done = self._shared.pool.submit(
                    self._access.answer, question, strategy, options, work.watching(ask_context), self._supplier
                )
            return self._shared.comparisons.get(key)

    def as_markdown(self, conversation: str, translate: Callable[[Message], str] = str) -> str:
        return conversation_markdown(self.turns(conversation).values(), self._reading, translate)

    def _pending(self, conversation: str) -> dict[str, PendingTurn]:
        with self._shared.lock:
            own = self._user_id, conversation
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
        self._shared.pending[self._user_id, conversation, key] = work
        work.done = self._shared.pool.submit(self._run, conversation, key, work, earlier)

    def _run(self, conversation: str, key: str, work: PendingTurn, earlier: list[Future[None]]) -> None:
        wait(earlier)  # a follow-up needs the answer before it
        name = (self._user_id, conversation, key)
        records = self._saved.turns(conversation)
        with ExitStack() as stack:
            with suppress(StoreError):  # another process may be answering the same turn
                stack.enter_context(self._access.store.lock(f"conversation:{conversation}"))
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
                with suppress(StoreError):
                    if work.stored and records.get(key) is None:  # by another process
                        del self._shared.pending[name]
                        return
                if failure := self._save(conversation, key, turn):
                    work.turn = replace(turn, error=turn.error or say("This was not saved. {reason}", reason=failure))
                else:
                    del self._shared.pending[name]

    def _answer(self, conversation: str, key: str, work: PendingTurn) -> Answer:
        request = work.turn.request
        before = work.turn.answer
        history = [turn.answer for at, turn in self.turns(conversation).items() if at < key and turn and turn.answer]
        books = [self._access.catalog.entry(book).book.id for book in request.books]
        ask_context = work.watching(AskContext(books, self._reading.guards(), history, request.in_hand))
        options = Options(fuller=request.fuller, allow_scan=request.allow_scan, rerank=request.rerank)
        answer = self._access.answer(request.question, request.strategy, options, ask_context, self._supplier)
        # A count over the library lists books, and chooses none of them.
        if request.in_hand not in answer.books and not self._counts_everywhere(request.question):
            self._reading.prefer("book", answer.books[0])
        if before and not answer.next_steps.runners_up:  # so that the way back stays one click
            earlier = (*before.books, *before.next_steps.runners_up)
            others = tuple(book for book in earlier if book not in answer.books)
            answer.next_steps = replace(answer.next_steps, runners_up=others)
        return answer

    def _counts_everywhere(self, question: str) -> bool:
        count = count_asked(question, self._access.books())
        return count is not None and count.request.everywhere
