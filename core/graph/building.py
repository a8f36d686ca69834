"""Building a book's graph with a model: one request for each window, each saved as it arrives."""

import re
import threading
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace

from pydantic import BaseModel

from ..base.errors import Message, ModelError
from ..base.types import FIXED_RELATIONS, Book, Fact, Progress, Range, Usage
from ..language import UNSPACED
from ..language.index import Index
from ..models import prompts
from ..models.chat import Chat, strict_schema
from ..models.server import FatalModelError, TooLongError
from ..models.tokens import estimate_tokens, price
from ..models.windows import side_by_side, windows
from ..store.protocol import Batches, Store
from . import MODEL_BATCH, QUICK_BATCH
from .extraction import Checked, Extraction, check_extraction
from .resolve import resolve

INSTRUCTION_TOKENS = 1100
OUTPUT_SHARE = 0.3  # of a window's tokens, for the estimate
SMALLEST_WINDOW = 400
HINTS = 30
RECONCILED = 80
WINDOW_BATCH = re.compile(rf"{MODEL_BATCH}(\d+)-(\d+)")
RECONCILE_BATCH = f"{MODEL_BATCH}reconciled"


@dataclass(frozen=True)
class Estimate:
    windows: int
    requests: int  # at most; what has been paid for is not sent again
    input_tokens: int
    output_tokens: int
    dollars: float | None


@dataclass
class BuildReport:
    windows: int
    done: int = 0
    failed: list[tuple[Range, Message]] = field(default_factory=list)
    dropped_names: int = 0
    dropped_quotes: int = 0
    usage: Usage = field(default_factory=Usage)

    @property
    def complete(self) -> bool:
        return self.done == self.windows and not self.failed


class Groups(BaseModel):
    groups: list[list[int]] = []


class _Capped(Exception):
    pass


class Build:
    """With `until`, the windows that reach beyond it are left for later."""

    def __init__(self, store: Store, chat: Chat, book: Book, text: str, index: Index, until: int) -> None:
        self.store, self.chat, self.book, self.text, self.index = store, chat, book, text, index
        size = chat.settings.window * (1 if book.language in UNSPACED else 3)
        self.sentences = index.starts.tolist()
        chapters = [chapter.start for chapter in book.chapters]
        self.all_windows = windows(
            0, len(text), min(size, chat.room(text, INSTRUCTION_TOKENS)), self.sentences, chapters
        )
        self.windows = [window for window in self.all_windows if window[1] <= until]
        self.quick = store.facts(book.id).get(QUICK_BATCH, [])
        self._allowance = float("inf")
        self._lock = threading.Lock()

    def estimate(self) -> Estimate:
        pending = [self._prompt(part) for window in self.windows for part in self._unread(window)]
        sent, received = (sum(costs) for costs in zip((0, 0), *map(self._cost, pending), strict=True))
        requests = len(pending) + (bool(pending) and len(self.windows) > 1)
        return Estimate(len(self.windows), requests, sent, received, price(self.chat.settings, sent, received))

    def run(self, progress: Progress, stop: threading.Event, max_tokens: int | None) -> BuildReport:
        report = BuildReport(len(self.windows))
        self._allowance = float("inf") if max_tokens is None else max_tokens
        with self.store.lock(f"build:{self.book.id}"):
            progress(0, report.windows)
            for window, result in side_by_side(self._build_window, self.windows, self.chat.settings.concurrency, stop):
                if isinstance(result, ModelError):
                    report.failed.append((window, result.message))
                elif result:
                    report.done += 1
                    report.dropped_names += result.dropped_names
                    report.dropped_quotes += result.dropped_quotes
                progress(report.done + len(report.failed), report.windows)
            if report.complete and self.windows:
                self._forget_other_windows()
                self._reconcile(report)
        report.failed.sort(key=lambda failure: failure[0])
        report.usage = self.chat.usage
        return report

    def _prompt(self, window: Range) -> prompts.Prompt:
        """Its hints come from the quick graph alone, which never changes, so a rebuild asks the same again."""
        start, end = window
        hub = {fact.subject: fact.object for fact in self.quick if fact.kind == "alias"}
        people: dict[str, Counter[str]] = {}
        for fact in self.quick:
            if fact.weight > 0.5 and (
                count := bisect_left(fact.mentions, end - len(fact.subject) + 1) - bisect_left(fact.mentions, start)
            ):
                people.setdefault(hub.get(fact.subject, fact.subject), Counter())[fact.subject] = count
        ranked = sorted(people.values(), key=lambda forms: -forms.total())[:HINTS]
        known = "; ".join(" = ".join(form for form, _ in forms.most_common(4)) for forms in ranked)
        verbs = Counter(
            f.value for f in self.quick if f.kind == "relation" and f.known_at <= end and f.value not in FIXED_RELATIONS
        )
        in_use = ", ".join(verb for verb, _ in verbs.most_common(8))
        return prompts.extract(self.text[start:end], known, f" (in use: {in_use})" if in_use else "")

    def _cost(self, prompt: prompts.Prompt) -> tuple[int, int]:
        text = estimate_tokens(prompt.user)
        return text + estimate_tokens(prompt.system + str(strict_schema(Extraction))), int(text * OUTPUT_SHARE)

    def _halves(self, window: Range) -> list[Range]:
        """The parts of a window that has proved too long, and nothing for any other."""
        if not self.store.get("too long", self._window_key(window)):
            return []
        return windows(*window, (window[1] - window[0]) * 3 // 5, self.sentences)

    def _window_key(self, window: Range) -> str:
        return f"{self.chat.settings.model}:{self.book.id}:{window[0]}:{window[1]}"

    def _unread(self, window: Range) -> list[Range]:
        if self.chat.saved(self._prompt(window), Extraction):
            return []
        return (
            [part for half in halves for part in self._unread(half)] if (halves := self._halves(window)) else [window]
        )

    def _build_window(self, window: Range) -> Checked | None:
        checked = Checked()
        try:
            self._read(window, checked)
        except _Capped:
            return None
        self.store.put_facts(self.book.id, _batch(window), checked.facts)
        return checked

    def _read(self, window: Range, into: Checked) -> None:
        prompt = self._prompt(window)
        reply = self.chat.saved(prompt, Extraction)
        if reply is None and not self._halves(window):
            self._spend(sum(self._cost(prompt)))
            try:
                reply = self.chat.ask(prompt, Extraction, keep=True)
            except TooLongError:
                if window[1] - window[0] < 2 * SMALLEST_WINDOW:
                    raise
                self.store.put("too long", self._window_key(window), "yes")
        if reply:
            check_extraction(reply, self.text, self.index, window, into)
        else:
            for half in self._halves(window):
                self._read(half, into)

    def _spend(self, tokens: int) -> None:
        with self._lock:
            if tokens > self._allowance:
                raise _Capped
            self._allowance -= tokens

    def _forget_other_windows(self) -> None:
        """Facts from a build with another window size would count everything twice."""
        current = {_batch(window) for window in self.all_windows}
        for key, facts in self.store.facts(self.book.id).items():
            if WINDOW_BATCH.fullmatch(key) and key not in current and facts[-1].known_at <= self.windows[-1][1]:
                self.store.put_facts(self.book.id, key, [])

    def _reconcile(self, report: BuildReport) -> None:
        """One more request joins those whom different windows knew by different names."""
        end = self.windows[-1][1]
        # Without what an earlier reconciling or the user joined, so that a rebuild asks the same again.
        batches = self.store.facts(self.book.id)
        facts = [fact for key in batches if key == QUICK_BATCH or WINDOW_BATCH.fullmatch(key) for fact in batches[key]]
        graph = resolve(self.book.id, self.text[:end], self.index, facts)
        cast = [entity for entity in graph.characters if entity.description][:RECONCILED]
        if len(self.windows) < 2 or len(cast) < 2:
            return
        lines = [f"{at}. {' = '.join(entity.forms[:5])}: {entity.description}" for at, entity in enumerate(cast)]
        prompt = prompts.reconcile("\n".join(lines)[: self.chat.room(self.text, INSTRUCTION_TOKENS)])
        try:
            if not self.chat.saved(prompt, Groups):
                self._spend(estimate_tokens(prompt.user))
            groups = self.chat.ask(prompt, Groups, keep=True).groups
        except _Capped:
            return
        except FatalModelError:
            raise
        except ModelError as error:
            report.failed.append(((0, end), error.message))
            return
        named = {fact.subject for fact in facts if fact.origin == "model" and fact.formal}
        link = Fact("alias", "model", "", known_at=end)
        aliases = []
        for group in groups:
            forms = [
                next(f for f in cast[at].forms if f in named) for at in dict.fromkeys(group) if 0 <= at < len(cast)
            ]
            aliases += [replace(link, subject=form, object=forms[0]) for form in forms[1:]]
        self.store.put_facts(self.book.id, f"{RECONCILE_BATCH}-{end:09d}", aliases)


def characters_read(batches: Batches) -> int:
    return sum(int(window[2]) - int(window[1]) for window in map(WINDOW_BATCH.fullmatch, batches) if window)


def _batch(window: Range) -> str:
    return f"{MODEL_BATCH}{window[0]:09d}-{window[1]:09d}"
