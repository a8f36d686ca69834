"""A question from start to finish: choose the book, retrieve, answer."""

import time
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from ..base.answer import Answer, Step, Usage
from ..base.errors import Message, ModelError, say
from ..books.loader import BookLoader
from ..books.view import View
from ..language import WEAKER_LANGUAGE
from ..models.chat import Chat
from ..models.model_errors import SmallerContextError, UnsupportedError
from ..retrieval.name_linking import link_entities
from ..retrieval.query import Query
from ..retrieval.retrievers.combined_search import COMBINED
from ..retrieval.routing.book_choice import Route, route, route_from
from ..retrieval.routing.title_mentions import without_titles
from ..retrieval.stages import Retrieval
from .answer_context import AnswerContext, Verdict, not_found
from .ask_context import AskContext
from .live_drafts import Drafts
from .llm.unmet_names import UnmetNames
from .questions.follow_ups import FollowUp, is_follow_up, stand_alone
from .questions.referents import with_referent
from .rules.cast_answers import graph_answer
from .rules.closest_excerpt import closest_excerpt
from .rules.declines import absent_name, beyond_an_excerpt, unclear_count
from .rules.recap import recap_answer
from .rules.word_counts import count_answer, count_asked, find_word
from .strategies import AUTO, STRATEGIES

WITHHELD = say("The model's answer is withheld, because it names someone whom you may not have met yet.")


def ask(loader: BookLoader, query: Query, strategy: str, ask_context: AskContext) -> Answer:
    began = time.perf_counter()
    typed = query.text
    positions = ask_context.positions
    query = query.reworded(unicodedata.normalize("NFC", typed.encode("utf-8", "replace").decode()).strip())
    history = [turn for turn in ask_context.history if not turn.spoils(positions)]
    chosen = _choose_books(query, loader, replace(ask_context, history=history))
    opened: dict[str, View] = {}
    trace: list[Step] = []

    def view(book: str) -> View:
        return opened.get(book) or opened.setdefault(book, loader.view(book, positions.get(book)))

    def spoils(text: str) -> bool:
        asked = [typed, *(turn.question for turn in history)]
        return query.chat is not None and any(UnmetNames(loader, v, asked).are_in(text) for v in list(opened.values()))

    def report(step: Step) -> None:
        step = replace(step, detail="") if spoils(step.detail) else step  # a model may search for whom it remembers
        trace.append(step)
        ask_context.on_step(step)

    views = [view(book) for book in chosen.books]
    follow_up = _follow_up(query.text, history, views[0])
    question = follow_up.question
    referent = follow_up.referent
    # A model decides for itself who is meant, so it needs passages about everyone who may be.
    rivals = [rival.name for rival in referent.rivals] if referent and query.chat else []
    searched = query.reworded(" ".join([without_titles(question, views), *rivals]))
    drafts = Drafts(Answer(typed, chosen.books, strategy, "unverified", ""), opened, ask_context.on_draft)
    pinned = bool(ask_context.books)
    context = AnswerContext(query.text, question, searched, views, view, pinned, positions, history, report, drafts)
    strategy, found, verdict, error = _answer(context, strategy)
    by_model = query.chat is not None and error is None and query.chat.usage.requests > 0
    if by_model and spoils(_words_of_model(verdict)):
        verdict = replace(not_found(context), notes=(WITHHELD,), found=verdict.found)
    if referent and not by_model:
        verdict = with_referent(verdict, referent, context.wordings.replies.separator)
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
    count = count_asked(question, view.loader)
    if not history or view.id not in history[-1].books or (count and count.request.explicit):
        return FollowUp(question)
    return stand_alone(question, history, view)


def _words_of_model(verdict: Verdict) -> str:
    """Its answer, and whatever a note repeats of it. An excerpt is the book's own."""
    repeated = [str(note.values["answer"]) for note in verdict.notes if "answer" in note.values]
    return "\n".join(repeated if verdict.status in ("excerpt", "not_found") else [verdict.answer, *repeated])


def _choose_books(query: Query, loader: BookLoader, ask_context: AskContext) -> Route:
    if ask_context.books:
        return Route(list(ask_context.books), [])
    entries = loader.catalog.entries()
    positions = ask_context.positions
    count = count_asked(query.text, loader)
    if count and count.request.everywhere and entries:
        views = (loader.view(book, positions.get(book)) for book in entries)
        holders = [view.id for view in views if any(find_word(word, view) for word in count.request.words)]
        return Route(holders or list(entries), [])
    previous = [book for turn in ask_context.history[-1:] for book in turn.books if book in entries]
    following_up = is_follow_up(query.text)
    in_hand = previous if (previous and following_up) or ask_context.in_hand not in entries else [ask_context.in_hand]
    clues = query.reworded(count.clues) if count else query
    if not in_hand:
        return route(clues, loader, positions)
    # A word to count, or a follow-up, says little about which book is meant.
    return route_from(in_hand, clues, loader, positions, by_names_only=bool(count) or (following_up and bool(previous)))


def _fittest(chat: Chat | None) -> str:
    if chat is None or chat.is_small:
        return "combined"
    return "fusion" if "tools" in chat.abilities.lacks else "agent"


def _answer(context: AnswerContext, name: str) -> tuple[str, Retrieval, Verdict, Message | None]:
    """The strategy that ran, what it retrieved, its verdict, and how the model failed if it did."""
    chat = context.query.chat
    chosen = name if name != AUTO else _fittest(chat)
    strategy = STRATEGIES[chosen]
    found = Retrieval()
    verdict = count_answer(context)
    if not verdict and not chat:
        verdict = unclear_count(context) or recap_answer(context) or beyond_an_excerpt(context)
    if verdict:
        return chosen, found, verdict, None
    try:
        found = strategy.pipeline.run(context.query, context.views)
        for step in found.trace:
            context.report(step)
        context.drafts.show(found)
        if name == AUTO and chosen == "fusion":
            found = replace(found, notes=(*found.notes, say("This model cannot call tools, so fusion was used.")))
        if not chat:
            verdict = absent_name(context) or (graph_answer(context, found) if strategy.pipeline.link else None)
        return chosen, found, verdict or strategy.answer(context, found), None
    except ModelError as failure:
        # The chat has learnt what its model cannot do, so the second plan differs from the first.
        lacks_tools = isinstance(failure, UnsupportedError) and name == AUTO and chosen != _fittest(chat)
        if lacks_tools or isinstance(failure, SmallerContextError):
            return _answer(context, name)
        if chat is None or ("vectors" in strategy.needs and not found.passages):
            raise
        # What needs no model is still worth showing.
        found = found if found.passages else COMBINED.run(replace(context.query, chat=None), context.views)
        return chosen, found, recap_answer(context) or closest_excerpt(context, found), failure.message
