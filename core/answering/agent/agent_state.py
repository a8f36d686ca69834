"""The books that the agent may open, and all that it has read in them."""

from collections.abc import Sequence

from ...base.book import Passage, Span
from ...base.errors import InputError
from ...base.story_graph import Triple
from ...books.view import View
from ...models.prompts import fenced
from ...retrieval.stages import Retrieval
from ..answer_context import ReadingContext
from ..llm.prompt_scenes import cited, heading
from ..llm.written_answers import triple_line

ALL = "all"
FREE_TOKENS = 50_000  # what the agent may spend on reading whole books without asking
LONGEST_RESULT = 12_000  # characters
NOTHING_READ = Retrieval()
READ_ALREADY = "(above)"
TRIPLES_KEPT = 8  # of each call, for the panel


def bounded(result: str, room: int = LONGEST_RESULT) -> str:
    """A tool's result, as a model is given it."""
    room = min(room, LONGEST_RESULT)
    return fenced(result if len(result) <= room else f"{result[:room]}… (cut short)")


class AgentState:
    def __init__(self, context: ReadingContext, found: Retrieval = NOTHING_READ) -> None:
        self.context = context
        self.passages = list(found.passages)
        self.triples = list(found.triples)
        self.calculated: set[str] = set()
        self.refused_tokens = 0
        self._spent = 0

    @property
    def found(self) -> Retrieval:
        return Retrieval(tuple(self.passages), tuple(self.triples))

    @property
    def has_one_book(self) -> bool:
        return len(self.context.views if self.context.pinned else self.context.library.all()) == 1

    def book_ids(self, book: str) -> list[str]:
        own = [view.id for view in self.context.views]
        if not book or (book == ALL and self.context.pinned):
            return own
        if book == ALL:
            return list(dict.fromkeys([*own, *self.context.library.all()]))
        named = [view.id for view in self.context.views if book in view.book.title]
        if not named and self.context.pinned:
            raise InputError("Only the chosen book can be read.")
        return named[:1] or [self.context.library.id_of(book)]

    def views(self, book: str) -> list[View]:
        return [self.context.view(name) for name in self.book_ids("" if book == ALL else book)]

    def afford(self, tokens: int) -> None:
        if self._spent + tokens > FREE_TOKENS and not self.context.query.options.allow_scan:
            self.refused_tokens = max(self.refused_tokens, tokens)
            raise InputError(
                "That would read {tokens} tokens, which needs the user's consent. Do what you can without it.",
                tokens=tokens,
            )
        self._spent += tokens

    def has_read(self, span: Span) -> bool:
        return any(p.book == span.book and p.start <= span.start and span.end <= p.end for p in self.passages)

    def keep(self, spans: Sequence[Span]) -> str:
        """What the agent reads also goes to the panels. Nothing is sent twice."""
        lines = []
        for span in spans:
            if self.has_read(span):
                lines.append(f"{heading(span, self.context)} {READ_ALREADY}")
            else:
                lines.append(cited(self._unread_parts(span), self.context))
                self.passages.append(span if isinstance(span, Passage) else Passage(**vars(span), score=0.0))
        return "\n".join(lines)

    def _unread_parts(self, span: Span) -> list[Span]:
        """Without the whole sentences that it has read."""
        view = self.context.view(span.book)
        parts = []
        start = span.start
        for read in sorted(filter(span.overlaps, self.passages), key=lambda passage: passage.start):
            first = view.sentence_around(read.start, read.start + 1)
            last = view.sentence_around(read.end - 1, read.end)
            known_from = read.start if first[0] == read.start else first[1]
            known_to = read.end if last[1] <= read.end else last[0]
            if known_from < known_to:
                parts.append((start, min(known_from, span.end)))
                start = max(start, known_to)
        parts.append((start, span.end))
        return [view.span(*part) for part in parts if view.text[slice(*part)].strip()] or [span]

    def keep_triples(self, triples: Sequence[Triple]) -> str:
        """A sentence is given once, however many triples it shows."""
        self.triples = list({triple_line(t): t for t in [*triples[:TRIPLES_KEPT], *self.triples]}.values())
        by_sentence: dict[Span, list[str]] = {}
        for triple in triples:
            sentence = self.context.view(triple.book).sentence_span(triple.start, triple.end)
            by_sentence.setdefault(sentence, []).append(triple_line(triple))
        return "\n".join(f"{'; '.join(lines)} {self.keep([sentence])}" for sentence, lines in by_sentence.items())
