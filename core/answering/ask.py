"""A question from start to finish: choose the book, retrieve, answer."""

import time
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pkgutil import resolve_name

from .. import retrieval
from ..base.errors import ModelError, say
from ..base.types import Answer, Step, Usage
from ..books.shelf import Shelf
from ..language import FULLY_SUPPORTED, WEAKER_LANGUAGE
from ..models.server import UnsupportedError
from ..retrieval.combined import retrieve_combined
from ..retrieval.linking import link_entities
from ..retrieval.passages import TRIPLES, relations_in, retrieve
from ..retrieval.protocol import Query
from ..retrieval.routing import Route, main_names, route, titles_in, without_titles
from .count_questions import count_asked
from .counts import count_answer, find_word
from .excerpt import closest_excerpt
from .follow_up import is_follow_up, stand_alone
from .inquiry import Inquiry, Verdict
from .lookup import graph_answer
from .strategies import AUTO, STRATEGIES

_without_tools: set[tuple[str, str]] = set()  # servers and models that have refused them


def ask(
    shelf: Shelf,
    query: Query,
    strategy: str,
    books: Sequence[str],
    positions: Mapping[str, int],
    history: Sequence[Answer],
    on_step: Callable[[Step], None],
) -> Answer:
    began, typed = time.perf_counter(), query.text
    query = query.reworded(unicodedata.normalize("NFC", typed.encode("utf-8", "replace").decode()).strip())
    history = [turn for turn in history if not turn.spoils(positions)]
    titles = [entry.book for entry in shelf.catalog.entries().values()]
    count = count_asked(query.text, titles)
    if books:
        chosen = Route(list(books), [])
    elif count and count.everywhere and titles:
        holders = [book.id for book in titles if find_word(count.word, shelf.view(book.id, positions.get(book.id)))]
        chosen = Route(holders or [titles[0].id], [])
    else:
        chosen = _route(query.reworded(count.clues) if count else query, shelf, positions, history)
    views = [shelf.view(book, positions.get(book)) for book in chosen.books]
    question = query.text
    if history and views[0].id in history[-1].books and not (count and count.explicit):
        question = stand_alone(question, history[-1], views[0])
        count = count_asked(question, titles)
    searched = query.reworded(without_titles(question, views))
    inquiry = Inquiry(question, searched, views, bool(books), positions, history, on_step, count)
    error = None
    try:
        strategy, verdict = _run(inquiry, strategy)
    except ModelError as failure:
        if query.chat is None or (strategy == "vector" and not inquiry.found.passages):
            raise
        # What needs no model is still worth showing.
        error, inquiry.query = failure.message, replace(searched, chat=None)
        if not inquiry.found.passages:
            inquiry.found = retrieve(retrieve_combined, inquiry.query, views)
        verdict = closest_excerpt(inquiry)
    found = inquiry.found
    if inquiry.scan_tokens:
        found.notes.append(
            say("A full scan, of about {tokens} tokens, was not made without consent.", tokens=inquiry.scan_tokens)
        )
    if any(view.language not in FULLY_SUPPORTED for view in views):
        found.notes.append(WEAKER_LANGUAGE)
    used = list(
        dict.fromkeys([*(span.book for span in verdict.evidence if span.book not in chosen.books), *chosen.books])
    )
    read = {*used, *inquiry.opened}
    subjects = [link.entity.name for link in link_entities(searched.text, views[0]) if link.sure]
    return Answer(
        question=typed,
        books=used,
        strategy=strategy,
        status=verdict.status,
        answer=verdict.answer,
        evidence=verdict.evidence,
        passages=found.passages,
        triples=found.triples,
        usage=query.chat.usage if query.chat else Usage(),
        seconds=time.perf_counter() - began,
        runners_up=chosen.runners_up,
        trace=found.trace,
        notes=found.notes,
        error=error,
        counted=verdict.counted,
        understood=question if question != query.text else "",
        subjects=subjects or [link.entity.name for link in link_entities(verdict.answer, views[0])][:1],
        seen={book: inquiry.view(book).until for book in read},
        scan_tokens=inquiry.scan_tokens,
    )


def _route(query: Query, shelf: Shelf, positions: Mapping[str, int], history: Sequence[Answer]) -> Route:
    entries = shelf.catalog.entries()
    previous = [book for turn in history[-1:] for book in turn.books if book in entries]
    if previous and is_follow_up(query.text) and not titles_in(query.text, [entry.book for entry in entries.values()]):
        routed = route(query, shelf, positions, previous)
        # A pronoun does not hold the conversation to its book when the question names someone from another.
        elsewhere = shelf.view(routed.books[0], positions.get(routed.books[0]))
        here = shelf.view(previous[0], positions.get(previous[0]))
        if not any(name not in here.folded for name in main_names(query.text, elsewhere)):
            return Route(previous, [])
        return routed
    return route(query, shelf, positions, previous)


def _run(inquiry: Inquiry, name: str) -> tuple[str, Verdict]:
    chat = inquiry.query.chat
    if name == AUTO:
        if chat is None:
            return _run(inquiry, "combined")
        server = chat.settings.server, chat.settings.model
        if server not in _without_tools:
            try:
                return _run(inquiry, "agent")
            except UnsupportedError:
                _without_tools.add(server)
        outcome = _run(inquiry, "fusion")
        inquiry.found.notes.append(say("This model cannot call tools, so fusion was used."))
        return outcome
    if verdict := count_answer(inquiry):
        for view in inquiry.views:
            own = [passage for passage in inquiry.found.passages if passage.book == view.id]
            inquiry.found.triples += map(view.graph.triple, relations_in(view, own)[:TRIPLES])
        return name, verdict
    strategy = STRATEGIES[name]
    inquiry.found = retrieve(resolve_name(f"{retrieval.__name__}.{strategy.retriever}"), inquiry.query, inquiry.views)
    for step in inquiry.found.trace:
        inquiry.on_step(step)
    looked_up = None if chat or name in ("keyword", "vector", "hybrid") else graph_answer(inquiry)
    return name, looked_up or resolve_name(f"{__package__}.{strategy.answerer}")(inquiry)
