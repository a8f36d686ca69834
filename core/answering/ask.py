"""A question from start to finish: choose the book, retrieve, answer."""

import threading
import time
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..base.errors import Message, ModelError, say
from ..base.types import Answer, Step, Usage
from ..books.shelf import Shelf
from ..books.view import View
from ..language import WEAKER_LANGUAGE
from ..models.chat import Chat
from ..models.failures import SmallerContextError, UnsupportedError
from ..retrieval.combined import COMBINED
from ..retrieval.linking import link_entities
from ..retrieval.query import Query
from ..retrieval.routing import Route, route, route_from
from ..retrieval.stages import Retrieval
from ..retrieval.titles import without_titles
from .counts import count_answer, count_asked, find_word
from .drafts import Drafts, OnDraft
from .excerpt import closest_excerpt
from .follow_up import FollowUp, is_follow_up, stand_alone
from .inquiry import Inquiry, Verdict, not_found
from .lookup import graph_answer
from .recap import recap_answer
from .referents import with_referent
from .spoilers import UnmetNames
from .strategies import AUTO, STRATEGIES
from .unanswerable import absent_name, beyond_an_excerpt, unclear_count

WITHHELD = say("The model's answer is withheld, because it names someone whom you may not have met yet.")


@dataclass(frozen=True)
class Occasion:
    """What surrounds a question."""

    books: Sequence[str] = ()  # none lets the question choose
    positions: Mapping[str, int] = field(default_factory=dict)
    history: Sequence[Answer] = ()
    in_hand: str = ""  # the book that is meant unless the question points elsewhere
    on_step: Callable[[Step], None] = lambda step: None
    on_draft: OnDraft | None = None
    stop: threading.Event | None = None


def ask(shelf: Shelf, query: Query, strategy: str, occasion: Occasion) -> Answer:
    began, typed, positions = time.perf_counter(), query.text, occasion.positions
    query = query.reworded(unicodedata.normalize("NFC", typed.encode("utf-8", "replace").decode()).strip())
    history = [turn for turn in occasion.history if not turn.spoils(positions)]
    chosen = _choose_books(query, shelf, replace(occasion, history=history))
    opened: dict[str, View] = {}
    trace: list[Step] = []

    def view(book: str) -> View:
        return opened.get(book) or opened.setdefault(book, shelf.view(book, positions.get(book)))

    def spoils(text: str) -> bool:
        asked = [typed, *(turn.question for turn in history)]
        return query.chat is not None and any(UnmetNames(shelf, v, asked).are_in(text) for v in list(opened.values()))

    def report(step: Step) -> None:
        step = replace(step, detail="") if spoils(step.detail) else step  # a model may search for whom it remembers
        trace.append(step)
        occasion.on_step(step)

    views = [view(book) for book in chosen.books]
    follow_up = _follow_up(query.text, history, views[0])
    question = follow_up.question
    referent = follow_up.referent
    # A model decides for itself who is meant, so it needs passages about everyone who may be.
    rivals = [rival.name for rival in referent.rivals] if referent and query.chat else []
    searched = query.reworded(" ".join([without_titles(question, views), *rivals]))
    drafts = Drafts(Answer(typed, chosen.books, strategy, "unverified", ""), opened, occasion.on_draft)
    pinned = bool(occasion.books)
    inquiry = Inquiry(query.text, question, searched, views, view, pinned, positions, history, report, drafts)
    strategy, found, verdict, error = _answer(inquiry, strategy)
    by_model = query.chat is not None and error is None and query.chat.usage.requests > 0
    if by_model and spoils(_words_of_model(verdict)):
        verdict = replace(not_found(inquiry), notes=(WITHHELD,), found=verdict.found)
    if referent and not by_model:
        verdict = with_referent(verdict, referent, inquiry.wordings.replies.separator)
    is_reworded = question != query.text and not (by_model and referent and referent.is_guess)
    shown = verdict.found or found
    notes = [*found.notes, *verdict.notes]
    if any(book.language.wordings is None for book in views):
        notes.append(WEAKER_LANGUAGE)
    subjects = [link.entity.name for link in link_entities(searched.text, views[0]) if link.sure]
    return Answer(
        question=typed,
        books=list(dict.fromkeys([*(s.book for s in verdict.evidence if s.book not in chosen.books), *chosen.books])),
        strategy=strategy,
        status=verdict.status,
        answer=verdict.answer,
        evidence=list(verdict.evidence),
        passages=list(shown.passages),
        triples=list(shown.triples),
        usage=query.chat.usage if query.chat else Usage(),
        seconds=time.perf_counter() - began,
        runners_up=chosen.runners_up,
        trace=trace,
        notes=notes,
        error=error,
        counted=verdict.counted,
        likely=verdict.likely,
        phrase=verdict.phrase,
        extracts=verdict.extracts,
        offers=list(verdict.offers),
        understood=question if is_reworded else "",
        subjects=subjects or [link.entity.name for link in link_entities(verdict.answer, views[0])][:1],
        seen={book: read.until for book, read in opened.items()},
        scan_tokens=verdict.scan_tokens,
        dollars=query.chat.dollars if query.chat else None,
        stages=found.stages,
    )


def _follow_up(question: str, history: Sequence[Answer], view: View) -> FollowUp:
    count = count_asked(question, view.shelf)
    if not history or view.id not in history[-1].books or (count and count.request.explicit):
        return FollowUp(question)
    return stand_alone(question, history, view)


def _words_of_model(verdict: Verdict) -> str:
    """Its answer, and whatever a note repeats of it. An excerpt is the book's own."""
    repeated = [str(note.values["answer"]) for note in verdict.notes if "answer" in note.values]
    return "\n".join(repeated if verdict.status in ("excerpt", "not_found") else [verdict.answer, *repeated])


def _choose_books(query: Query, shelf: Shelf, occasion: Occasion) -> Route:
    if occasion.books:
        return Route(list(occasion.books), [])
    entries, positions = shelf.catalog.entries(), occasion.positions
    count = count_asked(query.text, shelf)
    if count and count.request.everywhere and entries:
        views = (shelf.view(book, positions.get(book)) for book in entries)
        holders = [view.id for view in views if any(find_word(word, view) for word in count.request.words)]
        return Route(holders or list(entries), [])
    previous = [book for turn in occasion.history[-1:] for book in turn.books if book in entries]
    following_up = is_follow_up(query.text)
    in_hand = previous if (previous and following_up) or occasion.in_hand not in entries else [occasion.in_hand]
    clues = query.reworded(count.clues) if count else query
    if not in_hand:
        return route(clues, shelf, positions)
    # A word to count, or a follow-up, says little about which book is meant.
    return route_from(in_hand, clues, shelf, positions, by_names_only=bool(count) or (following_up and bool(previous)))


def _fittest(chat: Chat | None) -> str:
    if chat is None or chat.is_small:
        return "combined"
    return "fusion" if "tools" in chat.abilities.lacks else "agent"


def _answer(inquiry: Inquiry, name: str) -> tuple[str, Retrieval, Verdict, Message | None]:
    """The strategy that ran, what it retrieved, its verdict, and how the model failed if it did."""
    chat = inquiry.query.chat
    chosen = name if name != AUTO else _fittest(chat)
    strategy, found = STRATEGIES[chosen], Retrieval()
    verdict = count_answer(inquiry)
    if not verdict and not chat:
        verdict = unclear_count(inquiry) or recap_answer(inquiry) or beyond_an_excerpt(inquiry)
    if verdict:
        return chosen, found, verdict, None
    try:
        found = strategy.pipeline.run(inquiry.query, inquiry.views)
        for step in found.trace:
            inquiry.report(step)
        inquiry.drafts.show(found)
        if name == AUTO and chosen == "fusion":
            found = replace(found, notes=(*found.notes, say("This model cannot call tools, so fusion was used.")))
        if not chat:
            verdict = absent_name(inquiry) or (graph_answer(inquiry, found) if strategy.pipeline.link else None)
        return chosen, found, verdict or strategy.answer(inquiry, found), None
    except ModelError as failure:
        # The chat has learnt what its model cannot do, so the second plan differs from the first.
        lacks_tools = isinstance(failure, UnsupportedError) and name == AUTO and chosen != _fittest(chat)
        if lacks_tools or isinstance(failure, SmallerContextError):
            return _answer(inquiry, name)
        if chat is None or ("vectors" in strategy.needs and not found.passages):
            raise
        # What needs no model is still worth showing.
        found = found if found.passages else COMBINED.run(replace(inquiry.query, chat=None), inquiry.views)
        return chosen, found, recap_answer(inquiry) or closest_excerpt(inquiry, found), failure.message
