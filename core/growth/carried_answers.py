"""A stored answer, citing the same words in the books that they have gone to."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from ..base.alignment import NOT_A_LETTER
from ..base.answer import Answer, Excerpt, Stage
from ..base.book import Span
from ..base.errors import say
from ..base.story_graph import Triple
from ..users.conversations import Turn
from .relocation import Relocation

Cited = TypeVar("Cited", bound=Span)
REVISED = say("The words that it quoted have since been changed or taken out. Ask again.")


def carried_turn(turn: Turn, relocation: Relocation) -> Turn:
    request = turn.request
    in_hand = carried_books([request.in_hand], relocation)[0]
    request = replace(request, books=tuple(carried_books(request.books, relocation)), in_hand=in_hand)
    return replace(turn, request=request, answer=turn.answer and carried_answer(turn.answer, relocation))


def carried_books(books: Iterable[str], relocation: Relocation) -> list[str]:
    targets = ([move.new.book.id for move in relocation.out_of(book)] or [book] for book in books)
    return list(dict.fromkeys(book for several in targets for book in several))


def carried_answer(answer: Answer, relocation: Relocation) -> Answer:
    evidence = [_span(span, relocation) for span in answer.evidence]
    passages = [_span(passage, relocation) for passage in answer.passages]
    phrase = answer.phrase and _span(answer.phrase, relocation)
    cited = {span.book for span in (*evidence, *passages)}
    books = carried_books(answer.books, relocation)
    if len(books) > len(answer.books):  # it has been split into its volumes
        books = [book for book in books if book in cited] or books[:1]
    runners_up = [book for book in carried_books(answer.next_steps.runners_up, relocation) if book not in books]
    quoted = {old.text: new.text for old, new in zip(answer.evidence, evidence, strict=True)}
    carried = replace(
        answer,
        books=books,
        answer=quoted.get(answer.answer) or answer.answer,
        evidence=[span for span in evidence if span.text],
        passages=[passage for passage in passages if passage.text],
        triples=[_triple(triple, relocation) for triple in answer.triples],
        form=Excerpt(phrase if phrase.text else None) if phrase else answer.form,
        seen=_seen(answer.seen, relocation),
        next_steps=replace(answer.next_steps, runners_up=tuple(runners_up)),
        trace=replace(answer.trace, stages=tuple(_stage(stage, relocation) for stage in answer.trace.stages)),
    )
    is_revised = any(NOT_A_LETTER.sub("", old) != NOT_A_LETTER.sub("", new) for old, new in quoted.items())
    is_gone = not all(quoted.values())
    if is_gone or (is_revised and answer.status != "excerpt"):
        return replace(carried, status="unverified", notes=[*answer.notes, REVISED])
    return carried


def _span(span: Cited, relocation: Relocation) -> Cited:
    if span.book not in relocation.old:
        return span
    move = relocation.at(span.book, span.start)
    start, end = move.span(span.start, span.end)
    return replace(span, book=move.new.book.id, start=start, end=end, text=move.new.text[start:end])


def _triple(triple: Triple, relocation: Relocation) -> Triple:
    span = _span(Span(triple.book, triple.start, triple.end, ""), relocation)
    return replace(triple, book=span.book, start=span.start, end=span.end)


def _stage(stage: Stage, relocation: Relocation) -> Stage:
    spans = [_span(Span(stage.book, start, end, ""), relocation) for start, end in stage.passages]
    book = spans[0].book if spans else carried_books([stage.book], relocation)[0]
    return replace(stage, book=book, passages=tuple((span.start, span.end) for span in spans if span.book == book))


def _seen(seen: dict[str, int], relocation: Relocation) -> dict[str, int]:
    carried = {book: until for book, until in seen.items() if book not in relocation.old}
    for move in relocation.moves:
        if move.old.book.id in seen:
            until = seen[move.old.book.id]
            # An answer that drew on episodes which were taken back must be hidden again when they return.
            beyond = max(until - move.stretch[1], 0) if len(relocation.new) == 1 else 0
            carried[move.new.book.id] = move.reach(until) + beyond
    return carried
