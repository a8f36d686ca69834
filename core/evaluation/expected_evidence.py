"""Where the expected evidence stands in the books, and how soon a ranking reaches it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..base.answer import Answer
from ..base.book import Span
from ..base.errors import InputError, Message, say
from ..books.view import View
from ..language.quote_locating import locate, places_of
from ..library.access import LibraryAccess
from .question import Question

COVERED = 0.8
MOST_PLACES = 50
Places = Sequence[Span]  # of one fact, any of which will do
PLACES_BYTES = 300


def places_in(view: View, quote: str) -> list[Span]:
    found = places_of(quote, view.folded)[:MOST_PLACES]
    if not found and (parts := locate(quote, view.folded)):
        found = [(parts[0][0], parts[-1][1])]
    return [view.span(*place) for place in found]


def book_named(library: LibraryAccess, name: str) -> str | None:
    with suppress(InputError):
        return library.book(name).id
    return None


def books_of(library: LibraryAccess, question: Question) -> list[str]:
    """Those that it may be about: every book, unless it names some that are there."""
    return [book for name in question.books if (book := book_named(library, name))] or list(library.catalog.entries())


def expected_places(library: LibraryAccess, question: Question) -> list[list[Span]]:
    def places(book: str, quote: str) -> list[Span]:
        key = (book, library.catalog.entry(book).stamp, "places", quote)
        return library.loader.cache.get(key, PLACES_BYTES, lambda: places_in(library.view(book), quote))

    books = books_of(library, question) if question.evidence else []
    return [[span for book in books for quote in fact for span in places(book, quote)] for fact in question.evidence]


def is_beyond(library: LibraryAccess, question: Question, guards: Mapping[str, int]) -> bool:
    """Whether it may give away what has not been read. With no evidence to place it, that is assumed."""
    guarded = [guards[book] for book in books_of(library, question) if book in guards] if guards else []
    if not guarded or (question.until is not None and question.until <= min(guarded) and not question.evidence):
        return False
    facts = expected_places(library, question)
    return not facts or not all(any(span.end <= guards.get(span.book, span.end) for span in fact) for fact in facts)


def rank_of(places: Places, passages: Sequence[Span]) -> int | None:
    """How many passages must be read, from the best, until one of the places is covered."""
    covered = [0] * len(places)
    for rank, passage in enumerate(passages, 1):
        for at, place in enumerate(places):
            if place.overlaps(passage):
                covered[at] += min(place.end, passage.end) - max(place.start, passage.start)
                if covered[at] >= COVERED * (place.end - place.start):
                    return rank
    return None


@dataclass(frozen=True)
class EvidenceRank:
    rank: int | None
    through: Message | None  # the stage from which on it was among the passages
    stages: list[tuple[Message, int | None]]  # its rank after each


def evidence_rank(places: Places, answer: Answer) -> EvidenceRank:
    rank = rank_of(places, answer.passages)
    books = {place.book for place in places}
    book = (
        answer.passages[rank - 1].book if rank else next((s.book for s in answer.trace.stages if s.book in books), "")
    )
    stages = [
        (stage.name, rank_of(places, [Span(book, start, end, "") for start, end in stage.passages]))
        for stage in answer.trace.stages
        if stage.book == book
    ]
    if rank is None:
        return EvidenceRank(None, None, stages)
    through = say("the model's own search")
    shown = sum(bool(passage.score) for passage in answer.passages)
    for name, then in reversed(stages) if answer.passages[rank - 1].score else ():
        if then is None or then > shown:
            break
        through = name
    return EvidenceRank(rank, through, stages)
