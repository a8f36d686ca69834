"""The agent's tools for the text. Every tool only reads, and only through views cut at the reader's position.

Each docstring is what the model is told, with every request, so it is short.
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator

from ...base.book import Range
from ...base.errors import InputError
from ...books.view import View
from ...retrieval.composite.combined_search import COMBINED
from ...retrieval.lookup.find_text import find_pattern, find_text
from ...retrieval.routing.book_choice import route
from ..llm.prompt_scenes import FAR_REACH, heading, scenes_around, with_speakers
from .agent_state import ALL, READ_ALREADY, AgentState
from .arithmetic import calculate

PAGE = 10
FIND_SECONDS = 10
SEARCH_TOKENS = 800
# In Japanese characters.
BEFORE_A_MATCH = 25
AFTER_A_MATCH = 40
LONGEST_MATCH = 300
LONGEST_READ = 1500
LONGEST_QUERY = 500
BOOKS_SEARCHED = 3
# In the head of what `find` gives.
SPELLINGS_LISTED = 40
LONGEST_SPELLING = 40
BOOKS_LISTED = 30
# In characters, for `read`.
SHORTEST_READ = 100
USUAL_READ = 600
BEFORE_POSITION = 0.15  # of the length, which is read as well


Position = Annotated[int, BeforeValidator(lambda given: given.lstrip("@") if isinstance(given, str) else given)]


class TextTools:
    def __init__(self, state: AgentState) -> None:
        self.state = state
        self.context = state.context

    def all(self) -> list[Callable[..., str]]:
        return [self.search, self.find, self.read, self.outline, self.calculate]

    def search(self, query: str, book: str = "") -> str:
        """Scenes that fit some words."""
        if not query.strip():
            raise InputError("Give some words to search for.")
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
        return self.state.keep(scenes_around(unread, self.context, SEARCH_TOKENS, FAR_REACH))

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
        by_book = "" if self.state.has_one_book else f" ({'; '.join(totals[:BOOKS_LISTED])})"
        by_spelling = "" if list(spellings) == [text] else f"; {len(spellings)} distinct: {distinct}"
        head = f"total {total}{by_book}{by_spelling}; {pages}"
        return "\n".join([head, *lines]) if total else "total 0. Try a shorter text, or search."

    def read(self, position: Position, length: int = USUAL_READ, book: str = "") -> str:
        """Up to two pages, from just before an @position."""
        view = self.state.views(book)[0]
        if not 0 <= position < view.until:
            raise InputError("Only the text from 0 to {end} can be read.", end=view.until)
        length = min(max(length, SHORTEST_READ), int(LONGEST_READ * view.language.script.scale))
        start = max(position - int(length * BEFORE_POSITION), 0)
        span = view.sentence_span(start, min(position + length, view.until))
        ending = "The reader has stopped here." if view.is_cut else "The book ends here."
        return f"{self.state.keep([span])}\n({ending if span.end >= view.until else f'Goes on @{span.end}'})"

    def outline(self, book: str = "") -> str:
        """The chapters."""
        chapters = [chapter for view in self.state.views(book) for chapter in view.book.chapters]
        return "\n".join(f"@{chapter.start} {chapter.label}" for chapter in chapters) or "No chapters."

    def calculate(self, expression: str) -> str:
        """Arithmetic, with kanji numerals and old units."""
        amounts = calculate(expression)
        self.state.calculated.update(amount.number for amount in amounts)
        return " = ".join(map(str, amounts))

    def _in_context(self, places: Sequence[Range], view: View) -> list[str]:
        """Matches whose surroundings overlap share a line, which is headed by the position of each."""
        before, after = (int(reach * view.language.script.scale) for reach in (BEFORE_A_MATCH, AFTER_A_MATCH))
        runs: list[list[Range]] = []
        known = [place for place in places if self.state.has_read(view.span(*place))]
        for start, end in (place for place in places if place not in known):
            if not runs or start - before > runs[-1][-1][1] + after:
                runs.append([])
            runs[-1].append((start, min(end, start + LONGEST_MATCH)))
        spans = [view.span(run[0][0] - before, run[-1][1] + after) for run in runs]
        self.state.keep(spans)
        lines = [
            f"{heading(view.span(*run[0]), self.context, [start for start, _ in run])} {with_speakers(span, view)}"
            for run, span in zip(runs, spans, strict=True)
        ]
        positions = " ".join(f"@{start}" for start, _ in known)
        return [f"[{positions}] {READ_ALREADY}", *lines] if known else lines
