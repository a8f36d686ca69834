"""What the commands print: results on standard output, and all else on standard error."""

import json
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..base.answer import Answer, Usage, WordCount
from ..base.book import Book
from ..base.citations import citation, duration, money
from ..base.progress import Progress
from ..graph.gathering.model_build import Estimate
from ..library.api import Library
from .terminal import rewrite_line

LOG_LINES = 10  # of progress, where there is no terminal


def emit(value: dict[str, Any]) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def warn(text: object) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """On a terminal, one line that is rewritten. In a log, a line for each tenth."""
    shown = -1

    def report(done: int, total: int) -> None:
        nonlocal shown
        if sys.stderr.isatty():
            rewrite_line(f"{label} {done}/{total}")
        elif total >= LOG_LINES and done and done * LOG_LINES // total > shown:
            shown = done * LOG_LINES // total
            warn(f"{label} {done}/{total}")

    try:
        yield report
    finally:
        if sys.stderr.isatty():
            rewrite_line()


@contextmanager
def live_line() -> Iterator[Callable[[str], None] | None]:
    """On a terminal, one line that shows the end of a growing text, and is gone afterwards."""

    def show(text: str) -> None:
        width = shutil.get_terminal_size().columns // (1 if text.isascii() else 2) - 1
        line = "".join(filter(str.isprintable, " ".join(text.split())))
        mark, _, words = line.partition(" ")
        rewrite_line(f"{mark} {words[-max(width - len(mark) - 1, 1) :]}")

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        if sys.stderr.isatty():
            rewrite_line()


def cost_line(cost: Estimate) -> str:
    tokens = f"about {cost.input_tokens} tokens in and {cost.output_tokens} out"
    price = "" if cost.dollars is None else f", {money(cost.dollars)}"
    time = "" if cost.seconds is None else f" It will take {duration(cost.seconds)}."
    return f"At most {cost.requests} requests: {tokens}{price}.{time}"


def show_cost(usage: Usage, dollars: float | None) -> None:
    if usage.requests:
        tokens = f"{usage.input_tokens} tokens in and {usage.output_tokens} out"
        warn(f"Requests: {usage.requests}; {tokens}{'' if dollars is None else f'; {money(dollars)}'}.")


def show_book(book: Book, as_json: bool) -> None:
    if as_json:
        emit(book.to_json())
    else:
        print(book.id, book.title, book.author, book.language, book.length, sep="\t", flush=True)


def show_answer(answer: Answer, library: Library) -> None:
    print(f"{answer.answer}\n[{answer.status}, {answer.strategy}]")
    for span in answer.evidence:
        view = library.view(span.book, answer.seen[span.book])
        words = view.quote_around(span.start, span.end)[1] if isinstance(answer.form, WordCount) else span.text
        print(
            f"  ({citation(view.book, span.start, span.end)})",
            "" if words == answer.answer else " ".join(words.split()),
        )
