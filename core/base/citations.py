"""How a place in a book, a quote and an answer's status are written for people."""

from .answer import Answer, Extracts, Status
from .book import Book, Span
from .errors import Message, say
from .escaping import escape_markdown

STATUS_LABELS: dict[Status, Message] = {
    "answered": say("Checked against the book"),
    "excerpt": say("Closest excerpt, not a written answer"),
    "unverified": say("Unverified: the book's words do not prove it"),
    "not_found": say("Not found"),
    "false_premise": say("The book contradicts the question"),
}
IN_CENTS_FROM = 0.1  # dollars
LEAST_SHOWN = 0.0001
MINUTE = 60
HOUR = 3600
IN_HOURS_FROM = 120  # minutes


def status_label(answer: Answer) -> Message:
    if isinstance(answer.form, Extracts):
        return say("Extracts from the book, not a summary")
    if answer.status == "not_found" and answer.next_steps.offers:  # the book may well say it
        return say("Cannot tell")
    return say("Likely, but not checked") if answer.likely else STATUS_LABELS[answer.status]


def citation(book: Book | None, start: int, end: int) -> str:
    where = [book.title, book.chapter_label(start)] if book else []
    return ", ".join(filter(None, [*where, f"{start}–{end}"]))


def block_quote(span: Span, book: Book | None) -> str:
    return f"> {markdown_line(span.text)}\n>\n> — {markdown_line(citation(book, span.start, span.end))}"


def markdown_line(text: str) -> str:
    return escape_markdown(" ".join(text.split()))


def duration(seconds: float) -> Message:
    minutes = max(round(seconds / MINUTE), 1)
    if minutes < IN_HOURS_FROM:
        return say("about {count} min", count=minutes)
    return say("about {count} hours", count=round(seconds / HOUR))


def money(dollars: float) -> str:
    """An answer costs a fraction of a cent, which must not read as nothing."""
    return f"${dollars:.2f}" if dollars >= IN_CENTS_FROM or not dollars else f"${max(dollars, LEAST_SHOWN):.4f}"
