"""The evidence that the user expects: which strategies found it, at what rank, and through which stage."""

from dataclasses import dataclass

from markupsafe import Markup

from core.base.answer import Answer
from core.base.book import Passage, Span
from core.evaluation import EvidenceRank, evidence_rank, places_in

from ..common import address
from ..common.inputs import line
from ..common.markup import cite, marked, quiet, table, tag, text
from ..common.session import Session
from ..common.translation import t, translate

LONGEST = 1000
OPENING = 60
BETWEEN = " | "


@dataclass(frozen=True)
class Expected:
    quotes: list[str]
    places: list[list[Span]]  # of each quote


def pick() -> list[str]:
    hint = t("Paste a quote, or click a sentence in the passages. Part several with |")
    typed = line(t("Expected evidence"), address.text("evidence"), LONGEST, placeholder=hint)
    return [quote.strip() for quote in typed.split("|") if quote.strip()]


def located(session: Session, quotes: list[str], answers: list[Answer]) -> Expected:
    books = dict.fromkeys(book for answer in answers for book in answer.books if book in session.books)
    places = []
    for quote in quotes:
        places.append([span for book in books for span in places_in(session.view(book), quote)])
    return Expected(quotes, places)


def findings(session: Session, expected: Expected, answers: dict[str, Answer]) -> Markup:
    rows: list[list[str]] = []
    for quote, places in zip(expected.quotes, expected.places, strict=True):
        opening = text(quote[:OPENING] + ("…" if quote[OPENING:] else ""))
        if places:
            where = cite(session, places[0].book, places[0].start, places[0].end)
            rows.append([opening + " " + where, *(_cell(evidence_rank(places, answer)) for answer in answers.values())])
        else:
            rows.append([opening + quiet(_why_unplaced(session, quote, answers)), *("—" for _ in answers)])
    legend = quiet(t("Under each is its rank after every stage of the search, or — if it was not in the first 100."))
    return table([t("Expected evidence"), *answers], rows, "findings") + legend if rows else Markup()


def _why_unplaced(session: Session, quote: str, answers: dict[str, Answer]) -> str:
    searched = {book for answer in answers.values() for book in answer.books}
    for book in session.books.values():
        if book.id not in searched and places_in(session.view(book.id), quote):
            return t("This is in {title}, but the strategies searched another book.", title=book.title)
    return t("This is not in the book as far as it is read, or is too short to place.")


def _cell(found: EvidenceRank) -> Markup:
    if found.rank and found.through:
        words = t("Rank {rank}, through {stage}", rank=found.rank, stage=translate(found.through))
    else:
        words = t("Not found")
    ranks = " → ".join(f"{translate(name)} {f'#{rank}' if rank else '—'}" for name, rank in found.stages)
    return tag("span", f"cell {'right' if found.rank else 'missed'}", words) + quiet(ranks)


def markable(session: Session, passage: Passage, expected: Expected) -> Markup:
    """Its text, each sentence a link that marks or unmarks it."""
    if passage.book not in session.books:
        return text(passage.text)
    view = session.view(passage.book)
    pieces = []
    at = passage.start
    pairs = list(zip(expected.quotes, expected.places, strict=True))
    for number in range(view.index.sentence_at(passage.start), view.index.sentence_at(passage.end - 1) + 1):
        start, end = view.sentence(number)
        sentence = view.span(max(start, at), min(end, passage.end))
        others = [quote for quote, places in pairs if not any(map(sentence.overlaps, places))]
        is_marked = len(others) < len(expected.quotes)
        quotes = others if is_marked else [*others, " ".join(sentence.text.replace("|", " ").split())]
        link = address.link(sentence.text, "Compare", **address.here(evidence=BETWEEN.join(quotes) or None))
        pieces += [text(view.text[at : sentence.start]), marked(link) if is_marked else link]
        at = sentence.end
    return Markup().join(pieces)
