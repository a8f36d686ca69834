"""Putting an answer together from short sentences of ours and the book's own words."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ...base.answer import More
from ...base.book import HEADING_NUMBER, Range, Span
from ...base.errors import Message
from ...base.story_graph import Entity
from ...books.paging import names_in
from ...retrieval.lookup.concordance import concordance
from ...retrieval.name_linking import entity_named
from ..answer_context import AnswerContext, Verdict

# In Japanese characters.
LONGEST_QUOTE = 64
LONGEST_LABEL = 20
LONGEST_NAME = 12
QUOTATION_MARK = re.compile('[「」“”"]')
CLAUSE_END = re.compile("[,;:] |、")
FAR_MORE_OFTEN = 10
PLACES_LISTED = 12
BEFORE_THE_POINT = 0.35  # of the room that a shortened quote has


class Telling:
    def __init__(self, context: AnswerContext) -> None:
        self.view = context.views[0]
        self.words = context.wordings.tellings
        self._replies = context.wordings.replies
        self._sentences: list[str] = []
        self._evidence: list[Span] = []
        self._quoted: list[Span] = []

    def say(self, sentence: str) -> None:
        self._sentences.append(sentence)

    def cite(self, span: Span) -> None:
        if span.text and not any(map(span.overlaps, self._evidence)):
            self._evidence.append(span)

    def quote(self, sentence: Span, point: Range | None = None) -> None:
        """A long sentence is cut down to the words around the point. No sentence is quoted twice."""
        if any(map(sentence.overlaps, self._quoted)):
            return
        span = self._shortened(sentence, point or (sentence.start, sentence.start))
        words = " ".join(span.text.strip().split("\n"))
        if not QUOTATION_MARK.search(words):
            words = self._replies.quoted.format(word=words)
        self.say("…" * (span.start > sentence.start) + words + "…" * (span.end < sentence.end))
        self._quoted.append(span)
        self.cite(span)

    def point_to(self, words: str, sentence: Span, point: Range | None = None) -> None:
        """Our words, and then the sentence that they lead to, even if it has been quoted."""
        self.say(words)
        self._quoted.clear()
        self.quote(sentence, point)

    def place(self, position: int, in_short: bool = False) -> str:
        book = self.view.book
        chapter = book.chapter_at(position)
        if chapter is None:
            return self.words.share.format(percent=position * 100 // self.view.outline.length)
        is_long = in_short or len(chapter.label) > LONGEST_LABEL * self.view.language.script.scale
        number = HEADING_NUMBER.match(chapter.title) if is_long else None
        label = f"{chapter.part} {number[0]}".strip() if number else chapter.label.rstrip(".")
        return self.words.chapter.format(label=label)

    def places(self, positions: Iterable[int]) -> str:
        places = list(dict.fromkeys(self.place(position, in_short=True) for position in positions))
        return self.listed(places[:PLACES_LISTED]) + "…" * (len(places) > PLACES_LISTED)

    def listed(self, items: Iterable[str]) -> str:
        return self._replies.separator.join(dict.fromkeys(items))

    def checked(self, *notes: Message, more: More | None = None) -> Verdict:
        return Verdict("answered", self._text, tuple(self._evidence), notes, more=more)

    def likely(self, *notes: Message, more: More | None = None) -> Verdict:
        return Verdict("unverified", self._text, tuple(self._evidence), notes, likely=True, more=more)

    def fuller(self, entity: Entity) -> Entity:
        """A name that is seldom used tells little, if its bearer may usually go by another."""
        graph = self.view.graph
        offered = [(r.source, r.target) for r in graph.suggestions if r.type == "same_as"]
        others = [graph.by_id[end] for pair in offered if entity.id in pair for end in pair]
        others += [other for other in graph.characters if other.name.endswith(f" {entity.name}")]
        return next((other for other in others if other.mentions > entity.mentions * FAR_MORE_OFTEN), entity)

    def subject(self, name: str) -> Entity | None:
        """Whom the graph knows by the name, with any uses of it that the rules missed. Or someone of just those."""
        view = self.view
        entity = entity_named(name, view)
        is_short = len(name) <= LONGEST_NAME * view.language.script.scale
        uses = concordance(f'"{name}"', view) if is_short and '"' not in name else []
        # Where names have capitals, a word that mostly lacks one is no name.
        if len(name) < 2 or sum(use.text.islower() for use in uses) * 2 >= len(uses):
            return entity
        taken = [span for span, _ in names_in(view, 0, view.until)]
        spans = [(use.start, use.end) for use in uses]
        if entity:
            starts = {at for start, end in taken for at in range(start, end)}
            missed = [span for span in spans if span[0] not in starts]
            return replace(entity, spans=tuple(sorted([*entity.spans, *missed]))) if missed else entity
        return Entity("", uses[0].text, uses[0].text, "character", (), "", 0, tuple(spans), groups=((uses[0].text,),))

    @property
    def _text(self) -> str:
        return "\n".join(self._sentences)

    def _shortened(self, sentence: Span, point: Range) -> Span:
        view = self.view
        room = int(LONGEST_QUOTE * view.language.script.scale)
        spare = max(room - (point[1] - point[0]), 0)
        start = max(min(point[0] - int(spare * BEFORE_THE_POINT), sentence.end - room), sentence.start)
        if start > sentence.start and (clause := CLAUSE_END.search(view.text, start, point[0])):
            start = clause.end()
        end = min(max(start + room, point[1]), sentence.end)
        if view.language.script.spaced:
            start = max(view.text.rfind(" ", sentence.start, start + 1) + 1, sentence.start)
            end = space if (space := view.text.find(" ", end, sentence.end)) >= 0 else sentence.end
        return view.span(start, end)
