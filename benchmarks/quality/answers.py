"""Evidence and answers."""

from functools import cache
from typing import Any

from benchmarks.baseline import Baseline
from core.base.answer import Answer
from core.base.book import Passage
from core.library.api import Library

from .tally import Tally, find_quote, plain

BUDGETS = (512, 2048, 4096)
COVERED = 0.8  # of a quote
SHORTEST_PASSAGE = 60  # what a shorter one costs all the same
ANSWER_LENGTHS = {"ja": 120, "en": 300}
WITHOUT_EVIDENCE = ("count", "unanswerable", "false-premise", "whole-book")


recipe_for = cache(lambda text: Baseline([text]))


def baseline_answer(library: Library, book: str, question: str) -> Answer:
    """The standard recipe's passages, in the book given."""
    text = library.text(book)
    passages = [Passage(book, at := text.index(c), at + len(c), c, 0) for c in recipe_for(text).search(question)]
    return Answer(question=question, books=[book], strategy="baseline", status="excerpt", answer="", passages=passages)


def score_answer(library: Library, books: list[str], gold: dict[str, Any], answer: Answer, tally: Tally) -> None:
    if not gold.get("give_book"):
        tally.add("right_book", set(answer.books) == set(books))
    for span in (*answer.passages, *answer.evidence):
        tally.add("verbatim", library.text(span.book)[span.start : span.end] == span.text)
    if gold["kind"] in WITHOUT_EVIDENCE:
        return
    facts = list(zip(books if len(books) > 1 else books * len(gold["evidence"]), gold["evidence"], strict=False))
    for budget in BUDGETS:
        found = all(any(_is_read(library, book, quote, answer, budget) for quote in quotes) for book, quotes in facts)
        tally.add(f"evidence@{budget}", found)
    if gold["kind"] == "multi-hop":
        tally.add(f"multi_hop@{BUDGETS[-1]}", found)
    opening = plain(answer.answer[: ANSWER_LENGTHS[library.book(books[0]).language]])
    accepted = (one.split("、") for one in (gold["answer"], *gold.get("also", ())))
    holds = any(all(plain(item) in opening for item in items) for items in accepted)
    tally.add("answer_holds_gold", holds and answer.status != "not_found")
    tally.add("attempts_answerable", answer.status != "not_found")


def _is_read(library: Library, book: str, quote: str, answer: Answer, budget: int) -> bool:
    """By someone who reads the passages in order, and stops after so many characters."""
    read: set[int] = set()
    for passage in answer.passages:
        length = max(min(len(passage.text), budget), 0)
        read.update(range(passage.start, passage.start + length) if passage.book == book else ())
        budget -= max(length, SHORTEST_PASSAGE)
    places = find_quote(quote, library.text(book))
    return any(len(read.intersection(range(start, end))) >= COVERED * (end - start) for start, end in places)
