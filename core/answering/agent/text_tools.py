"""The agent's tools for the text. Every tool only reads, and only through views cut at the reader's position.

Each docstring is what the model is told, with every request, so it is short.
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic import BaseModel

from ...base.book import Range
from ...base.errors import InputError, ModelError
from ...books.view import View
from ...language.quote_locating import locate
from ...models import prompts
from ...models.parallel_requests import side_by_side
from ...models.saved_replies import SavedReply
from ...models.text_windows import windows
from ...models.token_estimates import estimate_tokens
from ...retrieval.composite.combined_search import COMBINED
from ...retrieval.lookup.find_text import find_pattern, find_text
from ...retrieval.routing.book_choice import route
from ..llm.prompt_scenes import heading, scenes_around, with_speakers
from ..llm.summaries import summarise, unsummarised_tokens
from ..llm.written_answers import PROMPT_TOKENS
from .agent_state import ALL, AgentState
from .arithmetic import calculate

PAGE = 10
FIND_SECONDS = 10
SEARCH_TOKENS = 600
# In Japanese characters.
BEFORE_A_MATCH = 25
AFTER_A_MATCH = 40
LONGEST_MATCH = 300
SCAN_WINDOW = 12_000
LONGEST_QUERY = 500
BOOKS_SEARCHED = 3
# In the head of what `find` gives.
SPELLINGS_LISTED = 40
LONGEST_SPELLING = 40
BOOKS_LISTED = 30
# In characters, for `read`.
SHORTEST_READ = 100
USUAL_READ = 600
LONGEST_READ = 4000
BEFORE_POSITION = 0.25  # of what is read


class Finding(BaseModel):
    note: str
    quote: str


class Findings(SavedReply):
    saved_as = "Findings"

    findings: list[Finding] = []


class TextTools:
    def __init__(self, state: AgentState) -> None:
        self.state = state
        self.context = state.context

    def all(self) -> list[Callable[..., str]]:
        return [self.search, self.find, self.read, self.outline, self.calculate, self.scan, self.summaries]

    def search(self, query: str, book: str = "") -> str:
        """More scenes that fit some words."""
        asked = self.context.query.reworded(query[:LONGEST_QUERY])
        if book == ALL and not self.context.pinned:
            chosen = route(asked, self.context.library)
            views = [self.context.view(other) for other in (chosen.books + chosen.runners_up)[:BOOKS_SEARCHED]]
        else:
            views = self.state.views(book)
        passages = COMBINED.run(replace(asked, options=replace(asked.options, top_k=None)), views).passages
        unread = [passage for passage in passages if not self.state.has_read(passage)]
        if not unread:
            return "Nothing but what you have read." if passages else "Nothing found."
        return self.state.keep(scenes_around(unread, self.context, SEARCH_TOKENS))

    def find(self, text: str, pattern: bool = False, page: int = 1, book: str = "") -> str:
        """Counts and shows each occurrence of a text, in any spelling, or of a regex if pattern."""
        deadline = time.monotonic() + FIND_SECONDS
        totals = []
        spellings = Counter[str]()
        total = 0
        lines: list[str] = []
        first = (max(page, 1) - 1) * PAGE
        for name in self.state.book_ids(book):
            if time.monotonic() > deadline:
                totals.append("(time ran out before the other books)")
                break
            view = self.context.view(name)
            places = find_pattern(text, view) if pattern else find_text(text, view)
            spellings.update(view.text[start:end][:LONGEST_SPELLING] for start, end in places)
            if places:
                totals.append(f"{view.book.title}: {len(places)}")
            lines += self._in_context(places[max(first - total, 0) : max(first + PAGE - total, 0)], view)
            total += len(places)
        self.state.calculated.add(str(total))
        distinct = ", ".join(f"{match} ×{count}" for match, count in spellings.most_common(SPELLINGS_LISTED))
        pages = f"page {max(page, 1)} of {-(-total // PAGE)}"
        head = f"total {total} ({'; '.join(totals[:BOOKS_LISTED])}); {len(spellings)} distinct: {distinct}; {pages}"
        return "\n".join([head, *lines]) if total else "total 0"

    def read(self, position: int, length: int = USUAL_READ, book: str = "") -> str:
        """The text around an @position."""
        view = self.state.views(book)[0]
        if not 0 <= position < view.until:
            raise InputError("The text runs from 0 to {end}.", end=view.until)
        length = min(max(length, SHORTEST_READ), LONGEST_READ)
        start = max(position - int(length * BEFORE_POSITION), 0)
        return self.state.keep([view.sentence_span(start, min(start + length, view.until))])

    def outline(self, book: str = "") -> str:
        """The chapters."""
        chapters = [chapter for view in self.state.views(book) for chapter in view.book.chapters]
        return "\n".join(f"@{chapter.start} {chapter.label}" for chapter in chapters) or "No chapters."

    def calculate(self, expression: str) -> str:
        """Arithmetic, with kanji numerals and old units."""
        amounts = calculate(expression)
        self.state.calculated.update(amount.number for amount in amounts)
        return " = ".join(map(str, amounts))

    def scan(self, question: str, start: int = 0, end: int = 0, book: str = "") -> str:
        """Has the whole book, or a range, read for one question. Costly."""
        chat = self.context.query.model()
        view = self.state.views(book)[0]
        start = max(start, 0)
        end = min(end if end > 0 else view.until, view.until)
        size = min(chat.room(view.text, PROMPT_TOKENS), int(SCAN_WINDOW * view.language.script.scale))
        asked = {
            w: prompts.scan(question, view.text[slice(*w)]) for w in windows(start, end, size, view.cuts.sentences)
        }
        self.state.afford(sum(estimate_tokens(p.user) for p in asked.values() if not chat.saved(p, Findings, view.id)))
        found: dict[Range, str] = {}
        failed = []
        for window, reply in side_by_side(chat, lambda w: chat.ask_once(asked[w], Findings, view.id), asked):
            if isinstance(reply, ModelError):
                failed.append(f"@{window[0]}-{window[1]} could not be read: {reply}")
            else:
                found |= {at: f.note for f in reply.findings for at in locate(f.quote, view.folded, [window])[:1]}
        lines = [f"{self.state.keep([view.span(*at)])} ({found[at]})" for at in sorted(found)]
        return "\n".join([f"{len(lines)} findings", *failed, *lines])

    def summaries(self, book: str = "") -> str:
        """For the whole plot or its themes."""
        view = self.state.views(book)[0]
        self.state.afford(unsummarised_tokens(self.context.query.model(), view))
        text, passages = summarise(self.context, view)
        self.state.keep(passages)
        return text

    def _in_context(self, places: Sequence[Range], view: View) -> list[str]:
        """Matches whose surroundings overlap share a line, which is headed by the position of each."""
        before, after = (int(reach * view.language.script.scale) for reach in (BEFORE_A_MATCH, AFTER_A_MATCH))
        runs: list[list[Range]] = []
        for start, end in places:
            if not runs or start - before > runs[-1][-1][1] + after:
                runs.append([])
            runs[-1].append((start, min(end, start + LONGEST_MATCH)))
        spans = [view.span(run[0][0] - before, run[-1][1] + after) for run in runs]
        self.state.keep(spans)
        return [
            f"{heading(view.span(*run[0]), self.context, [start for start, _ in run])} {with_speakers(span, view)}"
            for run, span in zip(runs, spans, strict=True)
        ]
