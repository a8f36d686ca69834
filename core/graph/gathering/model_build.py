"""Building a book's graph with a model: one request for each window, each saved as it arrives."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from pydantic import BaseModel

from ...base.alignment import align
from ...base.answer import Usage
from ...base.book import Book, Cuts, Range
from ...base.digests import digest
from ...base.errors import Message, ModelError
from ...base.facts import Alias, Sighting
from ...base.progress import Progress
from ...base.settings import DESKTOP_CONTEXT
from ...language import language_named
from ...language.keyword_index import Index
from ...language.scene_breaks import scene_ranges
from ...models import prompts
from ...models.book_windows import book_windows
from ...models.chat import Chat
from ...models.model_errors import (
    STOPPED,
    FatalModelError,
    KeepsFailingError,
    SmallerContextError,
    StoppedError,
    TooLongError,
)
from ...models.parallel_requests import side_by_side
from ...models.request_runner import STOP_SECONDS
from ...models.saved_replies import KEY_LENGTH, SAME_PEOPLE, note_book
from ...models.text_windows import windows
from ...models.token_estimates import price
from ...models.token_meter import CapReachedError
from ...store.protocols import Batches, Store, changed_meanwhile
from .. import RULE_BATCH
from ..fold.resolve import resolve
from ..model_batches import BY_A_SMALL_MODEL, WINDOW_BATCH, same_people_batch, scenes_batch, window_batch, windows_read
from .model_facts import CheckedExtraction, Extraction, SavedExtraction, check_extraction
from .scene_lines import WindowScenes, line_facts
from .window_request import WindowRequest

INSTRUCTION_TOKENS = 1100  # it decides the windows of a small context, so a change makes people pay again
SMALLEST_WINDOW = 400
PATIENCE = 3  # windows that prove too long before the rest are halved unasked, and halves before the build gives up
SPLIT_ONE_IN = 4  # and more of a long book's may prove too long first
HALF_PERCENT = 60  # of a window, so that a sentence's end gives two parts and not three
RECONCILED = 80  # characters in the request that joins names
RECONCILED_FORMS = 5
LAST_REPLIES_SECONDS = 0.5  # that a cancelled build waits, to report exactly what comes at once
TOO_LONG = "too long"  # this and the next are kinds of record, about one window
FAILED = "failed window"


@dataclass(frozen=True)
class Estimate:
    windows: int
    requests: int  # at most; what has been paid for is not sent again
    input_tokens: int
    output_tokens: int
    dollars: float | None
    seconds: float | None  # where the model's speed is known


def estimate_of(chat: Chat, windows: int, requests: int, sent: int, received: int) -> Estimate:
    return Estimate(
        windows, requests, sent, received, price(chat.settings, sent, received), chat.seconds_for(sent, received)
    )


@dataclass
class BuildReport:
    windows: int
    done: int = 0
    failed: list[tuple[Range, Message]] = field(default_factory=list)
    dropped_names: int = 0
    dropped_quotes: int = 0
    usage: Usage = field(default_factory=Usage)
    dollars: float | None = None
    stopped: Message | None = None  # why it ended early

    @property
    def complete(self) -> bool:
        return self.done == self.windows and not self.failed and not self.stopped


class Groups(BaseModel):
    groups: list[list[int]] = []


class KeepsCuttingError(FatalModelError):
    def __init__(self) -> None:
        super().__init__(
            "Replies are cut off even for half a part. Raise the reply limit, in the settings or on the server, "
            "or send fewer characters in each request."
        )


class Build:
    """With `until`, the windows that reach beyond it are left for later."""

    def __init__(self, store: Store, chat: Chat, book: Book, text: str, index: Index, cuts: Cuts, until: int) -> None:
        self.store = store
        self.chat = chat
        self.book = book
        self.text = text
        self.index = index
        self.cuts = cuts
        self.until = until
        self.language = language_named(book.language)
        self._plan()
        self.by_rule = store.facts(book.id).get(RULE_BATCH, [])
        self._report = BuildReport(len(self.windows))
        self._split: list[Range] = []
        self._hopeless: list[Range] = []

    def estimate(self) -> Estimate:
        pending = [self._request(part) for window in self.windows for part in self._unread(window)]
        sent = sum(request.input_tokens for request in pending)
        received = sum(request.output_tokens for request in pending)
        requests = len(pending) + (bool(pending) and len(self.windows) > 1)
        return estimate_of(self.chat, len(self.windows), requests, sent, received)

    def run(self, progress: Progress, afterwards: Callable[[], None]) -> BuildReport:
        """A cancelled build returns at once, and goes on saving the replies that are on their way.

        It holds its lock until they have come, so that no other build asks for them again.
        """

        def work() -> BuildReport:
            try:
                with self.holding_the_book():
                    return self._run_replanning(progress)
            finally:
                afterwards()

        pool = ThreadPoolExecutor(1)
        outcome = pool.submit(work)
        pool.shutdown(wait=False)
        try:
            while not wait([outcome], STOP_SECONDS).done:
                if self.chat.cancel.is_set() and not wait([outcome], LAST_REPLIES_SECONDS).done:
                    return self._finished(replace(self._report, stopped=STOPPED))
        except KeyboardInterrupt:
            self.chat.stop.set()
            raise
        return outcome.result()

    def _run_replanning(self, progress: Progress) -> BuildReport:
        try:
            return self._run(progress)
        except SmallerContextError:
            self._plan()
            return self._run(progress)

    @contextmanager
    def holding_the_book(self) -> Iterator[None]:
        """It may have been updated since the windows were planned."""
        with self.store.lock(f"build:{self.book.id}"):
            if self.store.part(self.book.id, "text").decode() != self.text:
                raise changed_meanwhile()
            yield

    def _finished(self, report: BuildReport) -> BuildReport:
        usage = self.chat.usage + self.chat.usage_under_way
        dollars = self.chat.price_of(usage)
        failed = sorted(report.failed, key=lambda failure: failure[0])
        return replace(report, failed=failed, usage=usage, dollars=dollars)

    def _plan(self) -> None:
        """A build that was made in a desktop server's small context keeps its windows when the context is raised."""
        self._first_texts = self._windows_for(self.chat.context)
        if self.chat.service == "ollama" and self.chat.context > DESKTOP_CONTEXT and not self._is_begun():
            planned = self._first_texts
            self._first_texts = self._windows_for(DESKTOP_CONTEXT)
            self._first_texts = self._first_texts if self._is_begun() else planned
        self.all_windows = list(self._first_texts)
        self.windows = [window for window in self.all_windows if window[1] <= self.until]

    def _windows_for(self, context: int) -> dict[Range, str]:
        size = self.chat.settings.window * self.language.script.letters_a_token
        return book_windows(
            self.text, self.cuts, lambda text: min(size, self.chat.room(text, INSTRUCTION_TOKENS, context))
        )

    def _is_begun(self) -> bool:
        return any(map(self._saved, islice(self._first_texts, PATIENCE)))

    def _run(self, progress: Progress) -> BuildReport:
        report = self._report = BuildReport(len(self.windows))
        progress(0, report.windows)
        # What is paid for comes first, so that it counts as done however soon the build is stopped.
        # What has failed before comes last, or a few windows that always fail would keep the rest from being read.
        in_order = sorted(self.windows, key=lambda window: (bool(self._unread(window)), self._has_failed(window)))
        try:
            with closing(side_by_side(self.chat, self._build_window, in_order, any_failure_counts=True)) as results:
                for window, result in results:
                    if isinstance(result, ModelError):
                        report.failed.append((window, result.message))
                        self.store.put(FAILED, self._window_key(window), "yes")
                    else:
                        report.done += 1
                        report.dropped_names += result.dropped_names
                        report.dropped_quotes += result.dropped_quotes
                    progress(report.done + len(report.failed), report.windows)
            if report.complete and self.windows:
                self._forget_other_windows()
                self._reconcile(report)
        except (StoppedError, CapReachedError, KeepsCuttingError) as reason:
            report.stopped = reason.message
        except KeepsFailingError as reason:
            report.stopped = (KeepsCuttingError() if len(self._hopeless) >= PATIENCE else reason).message
        except FatalModelError as reason:
            if isinstance(reason, SmallerContextError) or not self.chat.usage.requests:
                raise
            report.stopped = reason.message  # so that what was spent is told too
        return self._finished(report)

    def _has_failed(self, window: Range) -> bool:
        return self.store.get(FAILED, self._window_key(window)) is not None

    def _request(self, window: Range) -> WindowRequest:
        """A small context has no room for the speakers and the scenes."""
        scenes = WindowScenes(self.text, window, () if self.chat.is_small else self.scenes, self.language)
        return WindowRequest(self.text, window, self.by_rule, not self.chat.is_small, scenes)

    @cached_property
    def scenes(self) -> list[Range]:
        return scene_ranges(self.text, [chapter.start for chapter in self.book.chapters], self.language)

    def lasting_prompt(self, window: Range) -> prompts.Prompt:
        """A reply is saved under the window's text alone, so that better hints cost nothing."""
        return prompts.extract(self.text[slice(*window)], "", "")

    def _saved(self, window: Range) -> SavedExtraction | None:
        reply = self.chat.saved(self.lasting_prompt(window), SavedExtraction, self.book.id)
        if reply is None and (first_text := self._first_texts.get(window)):
            reply = self.chat.saved(prompts.extract(first_text, "", ""), SavedExtraction, self.book.id)
            return reply and reply.moved(align(first_text, self.text[slice(*window)]))
        return reply

    def parts_read(self, window: Range) -> list[Range]:
        """The window, and the halves in which it has been read if it proved too long."""
        halves = self._halves(window) if self.store.get(TOO_LONG, self._window_key(window)) else []
        return [window, *(part for half in halves for part in self.parts_read(half))]

    def is_paid_for(self) -> bool:
        return not any(map(self._unread, self.windows))

    @property
    def same_people_key(self) -> str:
        """Of the reply that joins names. Only the windows decide it."""
        texts = (self._first_texts[window] or self.text[slice(*window)] for window in self.windows)
        return digest(self.chat.settings.model, *texts, length=KEY_LENGTH)

    def _halves(self, window: Range) -> list[Range]:
        return windows(*window, (window[1] - window[0]) * HALF_PERCENT // 100, self.cuts.sentences)

    def _begun_halves(self, window: Range) -> list[Range]:
        """The parts of a window that proved too long, if any has been paid for. If not, the limit may be higher now."""
        halves = self._halves(window) if self.store.get(TOO_LONG, self._window_key(window)) else []
        return halves if any(self._saved(half) or self._begun_halves(half) for half in halves) else []

    def _window_key(self, window: Range) -> str:
        return f"{self.chat.settings.model}:{self.book.id}:{window[0]}:{window[1]}"

    def _unread(self, window: Range) -> list[Range]:
        if self._saved(window):
            return []
        halves = self._begun_halves(window)
        return [part for half in halves for part in self._unread(half)] if halves else [window]

    def _build_window(self, window: Range) -> CheckedExtraction:
        checked = CheckedExtraction()
        self._read(window, checked, may_split=window[1] - window[0] >= 2 * SMALLEST_WINDOW)
        self.store.put_facts(self.book.id, self._batch_of(window), checked.facts)
        if checked.lines:  # or those that were written apart would be wiped
            self.store.put_facts(self.book.id, scenes_batch(window), checked.lines)
        return checked

    def _batch_of(self, window: Range) -> str:
        return window_batch(window) + BY_A_SMALL_MODEL * self.chat.has_few_parameters

    def _read(self, window: Range, into: CheckedExtraction, may_split: bool = False) -> None:
        """A window is halved once and no further, so that it never costs more than three requests."""
        reply = self._saved(window)
        if reply is None and not self._begun_halves(window):
            reply = self._ask(window, may_split)
        if reply:
            check_extraction(reply, self.text, self.index, window, into)
            into.lines += line_facts(reply.told, self.text, window, self.language)
        else:
            for half in self._halves(window):
                self._read(half, into)

    def _ask(self, window: Range, may_split: bool) -> SavedExtraction | None:
        """None if it must be read in halves."""
        if len(self._hopeless) >= PATIENCE:
            raise KeepsCuttingError
        try:
            if not may_split or len(self._split) < max(PATIENCE, len(self.windows) // SPLIT_ONE_IN):
                request = self._request(window)
                reply = request.to_save(self.chat.ask(request.prompt, Extraction))
                self.chat.save(self.lasting_prompt(window), reply, self.book.id)
                return reply
        except TooLongError:
            if not may_split:
                self._hopeless.append(window)
                raise
        self._split.append(window)
        self.store.put(TOO_LONG, self._window_key(window), "yes")
        return None

    def _forget_other_windows(self) -> None:
        """Facts from a build with another size of window or of model would count everything twice."""
        current = set(map(self._batch_of, self.all_windows))
        for key, facts in self.store.facts(self.book.id).items():
            if WINDOW_BATCH.fullmatch(key) and key not in current and facts[-1].known_at <= self.windows[-1][1]:
                self.store.put_facts(self.book.id, key, [])

    def _reconcile(self, report: BuildReport) -> None:
        """One more request joins those whom different windows knew by different names."""
        end = self.windows[-1][1]
        # The model's own facts alone, so that neither new rules nor a correction changes the request.
        batches = self.store.facts(self.book.id)
        facts = [fact for key in batches if WINDOW_BATCH.fullmatch(key) for fact in batches[key]]
        graph = resolve(self.book.id, self.text[:end], self.index, facts)
        cast = [entity for entity in graph.characters if entity.description][:RECONCILED]
        if len(self.windows) < 2 or len(cast) < 2:
            return
        lines = [
            f"{at}. {' = '.join(entity.forms[:RECONCILED_FORMS])}: {entity.description}"
            for at, entity in enumerate(cast)
        ]
        prompt = prompts.reconcile("\n".join(lines)[: self.chat.room(self.text, INSTRUCTION_TOKENS)])
        key = self.same_people_key
        try:
            if not (saved := self.store.get(SAME_PEOPLE, key)):
                groups = self.chat.ask(prompt, Groups).groups
                named = {fact.form for fact in facts if isinstance(fact, Sighting) and fact.formal}
                names = [next(form for form in entity.forms if form in named) for entity in cast]
                saved = json.dumps([[names[at] for at in dict.fromkeys(g) if 0 <= at < len(cast)] for g in groups])
                self.store.put(SAME_PEOPLE, key, saved)
            note_book(self.store, self.book.id, SAME_PEOPLE, key)
        except FatalModelError:
            raise
        except ModelError as error:
            report.failed.append(((0, end), error.message))
            return
        aliases = [
            Alias(form, forms[0], origin="model", known_at=end) for forms in json.loads(saved) for form in forms[1:]
        ]
        self.store.put_facts(self.book.id, same_people_batch(end), aliases)


def characters_read(batches: Batches) -> int:
    return sum(end - start for start, end in windows_read(batches))
