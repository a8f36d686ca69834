"""What the agent can do. Every tool only reads, and only through views cut at the reader's position.

Each docstring is what the model is told.
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic import BaseModel

from ..base.errors import InputError, ModelError
from ..base.types import MEETINGS, Passage, Range, Span, Triple
from ..books.view import View
from ..graph import walks
from ..language.locating import locate
from ..models import prompts
from ..models.tokens import estimate_tokens
from ..models.windows import side_by_side, windows
from ..retrieval.combined import COMBINED
from ..retrieval.cypher import run_pattern, schema_of
from ..retrieval.find import find_pattern, find_text
from ..retrieval.linking import describe, link_entities
from ..retrieval.patterns import Edge, Node, Pattern, Variable
from ..retrieval.routing import route
from ..retrieval.stages import Retrieval
from .arithmetic import calculate
from .inquiry import Inquiry
from .summaries import summarise, unsummarised_tokens
from .written import PROMPT_TOKENS, cited, triple_line

ALL = "all"
PAGE = 20
MEETINGS_SHOWN = 4
FREE_TOKENS = 50_000  # what the agent may spend on reading whole books without asking
FIND_SECONDS = 10
SCAN_WINDOW = 12_000


class Finding(BaseModel):
    note: str
    quote: str


class Findings(BaseModel):
    findings: list[Finding] = []


class Toolbox:
    def __init__(self, inquiry: Inquiry, found: Retrieval) -> None:
        self.inquiry = inquiry
        self.passages, self.triples = list(found.passages), list(found.triples)  # all that the agent has read
        self.calculated: set[str] = set()
        self.refused_tokens = 0
        self.shelf = inquiry.views[0].shelf
        self.spent = 0

    def tools(self) -> list[Callable[..., str]]:
        tools: list[Callable[..., str]] = [self.search, self.find, self.read, self.outline, self.entities, self.walk]
        tools += [self.calculate, self.scan, self.summaries]
        return [*tools, self.cypher] if self.shelf.store.runs_cypher else tools

    def search(self, query: str, book: str = "") -> str:
        """Passages that fit some words or a sentence. book: a title, "all", or "" for the current one."""
        asked = replace(self.inquiry.query, text=query[:500], options=replace(self.inquiry.query.options, budget=1800))
        if book == ALL and not self.inquiry.pinned:
            chosen = route(asked, self.shelf, self.inquiry.positions)
            views = [self.inquiry.view(other) for other in (chosen.books + chosen.runners_up)[:3]]
        else:
            views = self._views(book)
        return self._keep(COMBINED.run(asked, views).passages) or "Nothing found."

    def find(self, text: str, pattern: bool = False, page: int = 1, book: str = "") -> str:
        """Every occurrence of a text, in any kana or kanji spelling, or of a regular expression if pattern is true: the total, each distinct match with its count, and a page of 20 in context. book: as for search."""  # noqa: E501
        deadline = time.monotonic() + FIND_SECONDS
        totals, spellings, total = [], Counter[str](), 0
        shown: list[Span] = []
        first = (max(page, 1) - 1) * PAGE
        for name in self._book_ids(book):
            if time.monotonic() > deadline:
                totals.append("(time ran out before the other books)")
                break
            view = self.inquiry.view(name)
            places = find_pattern(text, view) if pattern else find_text(text, view)
            spellings.update(view.text[start:end][:40] for start, end in places)
            if places:
                totals.append(f"{view.book.title}: {len(places)}")
            reach = int(45 * view.language.script.scale)
            page_of = places[max(first - total, 0) : max(first + PAGE - total, 0)]
            shown += [view.span(start - reach, min(end, start + 300) + reach) for start, end in page_of]
            total += len(places)
        self.calculated.add(str(total))
        distinct = ", ".join(f"{match} ×{count}" for match, count in spellings.most_common(40))
        pages = f"page {max(page, 1)} of {-(-total // PAGE)}"
        head = f"total {total} ({'; '.join(totals[:30])}); {len(spellings)} distinct: {distinct}; {pages}"
        return f"{head}\n{self._keep(shown)}" if total else "total 0"

    def read(self, position: int, length: int = 1000, book: str = "") -> str:
        """The text around a position (@N), a quarter of it before and the rest after. length: at most 4000."""
        view = self._views(book)[0]
        if not 0 <= position < view.until:
            raise InputError("The text runs from 0 to {end}.", end=view.until)
        length = min(max(length, 100), 4000)
        start = max(position - length // 4, 0)
        return self._keep([view.span(*view.sentence_around(start, min(start + length, view.until)))])

    def outline(self, book: str = "") -> str:
        """The chapters and where each starts."""
        return (
            "\n".join(f"@{c.start} {c.label}" for view in self._views(book) for c in view.book.chapters)
            or "No chapters."
        )

    def entities(self, type: str = "character", book: str = "") -> str:
        """The graph's entities of a type (character, place, group, object, event), most important first."""
        found = [entity for view in self._views(book) for entity in view.graph.entities if entity.type == type]
        return "\n".join(f"{describe(e)}; {e.mentions} mentions from @{e.first}" for e in found[:60]) or "None."

    def walk(self, name: str, depth: int = 1, book: str = "") -> str:
        """The graph's relations within 1 to 3 steps of an entity, with their sentences."""
        for view in self._views(book):
            for link in link_entities(name, view)[:1]:
                near = walks.within(walks.network(view.graph), [link.entity.id], min(max(depth, 1), 3) - 1)
                relations = [r for r in view.graph.relations if r.source in near or r.target in near]
                relations.sort(
                    key=lambda r: (r.type in MEETINGS, link.entity.id not in (r.source, r.target), -r.weight)
                )
                stated = sum(relation.type not in MEETINGS for relation in relations)
                triples = [view.graph.triple(relation) for relation in relations[: min(stated + MEETINGS_SHOWN, 20)]]
                guess = "" if name in link.entity.forms else "No entity has that very name. The nearest: "
                return f"{guess}{describe(link.entity)}\n{self._keep_triples(triples)}"
        raise InputError("The graph has no entity called {name}.", name=name)

    def calculate(self, expression: str) -> str:
        """Arithmetic, with kanji numerals and old units, which become metres, kilograms, litres, square metres or yen: (三里-十町)/一町."""  # noqa: E501
        self.calculated.add(result := calculate(expression))
        return result

    def scan(self, question: str, start: int = 0, end: int = 0, book: str = "") -> str:
        """Has the whole book, or start to end, read for one question, and lists all that bears on it. Costly."""
        chat, view = self.inquiry.query.model(), self._views(book)[0]
        start, end = max(start, 0), min(end if end > 0 else view.until, view.until)
        size = min(chat.room(view.text, PROMPT_TOKENS), int(SCAN_WINDOW * view.language.script.scale))
        asked = {
            w: prompts.scan(question, view.text[slice(*w)]) for w in windows(start, end, size, view.cuts.sentences)
        }
        self._afford(sum(estimate_tokens(p.user) for p in asked.values() if not chat.saved(p, Findings)))
        found: dict[Range, str] = {}
        failed = []
        for window, reply in side_by_side(
            lambda w: chat.ask(asked[w], Findings, keep=True), asked, chat.settings.concurrency
        ):
            if isinstance(reply, ModelError):
                failed.append(f"@{window[0]}-{window[1]} could not be read: {reply}")
            else:
                found |= {at: f.note for f in reply.findings for at in locate(f.quote, view.folded, [window])[:1]}
        lines = [f"{self._keep([view.span(*at)])} ({found[at]})" for at in sorted(found)]
        return "\n".join([f"{len(lines)} findings", *failed, *lines])

    def summaries(self, book: str = "") -> str:
        """A summary of each part of the book, with quotes, for questions about the whole story or its themes."""
        view = self._views(book)[0]
        self._afford(unsummarised_tokens(self.inquiry.query.model(), view))
        text, passages = summarise(self.inquiry, view)
        self._keep(passages)
        return text

    def cypher(self, nodes: list[Node], edges: list[Edge], returns: list[Variable], count: bool = False) -> str:
        """Matches a pattern of 1 to 3 connected edges in the graph, for joins, intersections and counts."""
        view = self.inquiry.views[0]
        try:
            result = run_pattern(Pattern(nodes=nodes, edges=edges, returns=returns, count=count), view)
        except InputError as error:
            return " ".join(f"Error: {error} {schema_of(view)}".split())
        return "\n".join([*result.rows, self._keep_triples([view.graph.triple(r) for r in result.relations[:20]])])

    def _book_ids(self, book: str) -> list[str]:
        own = [view.id for view in self.inquiry.views]
        if not book or (book == ALL and self.inquiry.pinned):
            return own
        if book == ALL:
            return list(dict.fromkeys([*own, *self.shelf.catalog.entries()]))
        named = [view.id for view in self.inquiry.views if book in view.book.title]
        if not named and self.inquiry.pinned:
            raise InputError("Only the chosen book can be read.")
        return named[:1] or [self.shelf.catalog.find(book).id]

    def _views(self, book: str) -> list[View]:
        return [self.inquiry.view(name) for name in self._book_ids("" if book == ALL else book)]

    def _afford(self, tokens: int) -> None:
        if self.spent + tokens > FREE_TOKENS and not self.inquiry.query.options.allow_scan:
            self.refused_tokens = max(self.refused_tokens, tokens)
            raise InputError(
                "That would read {tokens} tokens, which needs the user's consent. Do what you can without it.",
                tokens=tokens,
            )
        self.spent += tokens

    def _keep(self, spans: Sequence[Span]) -> str:
        """What the agent reads also goes to the panels."""
        passages = self.passages
        for span in spans:
            if not any(p.book == span.book and p.start <= span.start and span.end <= p.end for p in passages):
                passages.append(span if isinstance(span, Passage) else Passage(**vars(span), score=0.0))
        return cited(spans, self.inquiry)

    def _keep_triples(self, triples: Sequence[Triple]) -> str:
        self.triples = list({triple_line(t): t for t in [*triples[:8], *self.triples]}.values())
        sentences = [self._keep([self.inquiry.view(t.book).span(t.start, t.end)]) for t in triples]
        return "\n".join(
            f"{triple_line(triple)} {sentence}" for triple, sentence in zip(triples, sentences, strict=True)
        )
