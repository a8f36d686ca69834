"""Small pieces of HTML. Every text that enters one is escaped here."""

from collections.abc import Iterable
from html import escape

from core.base.book import Book, Range, Span

from .address import link
from .session import Session
from .translation import t


def text(words: str) -> str:
    return escape(words).replace("\n", "<br>")


def tag(name: str, style: str, *inner: str) -> str:
    """`inner` is HTML already."""
    return f'<{name} class="{style}">{"".join(inner)}</{name}>'


def table(header: Iterable[str], rows: Iterable[Iterable[str]], style: str = "") -> str:
    """The rows are HTML already. Streamlit's own table offers a CSV in which a text could run as a formula."""
    head = tag("tr", "", *(tag("th", "", text(name)) for name in header))
    body = (tag("tr", "", *(tag("td", "", cell) for cell in row)) for row in rows)
    return tag("div", "wide", tag("table", f"figures {style}", head, *body))


def reveal(token: str, style: str = "") -> str:
    """A spot that the browser scrolls to, once for each token."""
    return f'<span class="{style}" data-reveal="{escape(token)}"></span>' if token else ""


def quiet(words: str) -> str:
    return tag("p", "quiet", text(words))


def heading(words: str, count: int | None = None) -> str:
    return tag("h4", "label", text(words), "" if count is None else f" <span>{count:,}</span>")


def highlighted(span: Span, marks: Iterable[Range]) -> str:
    pieces = []
    at = span.start
    for start, end in sorted(marks):
        start = max(start, at)
        end = min(end, span.end)
        if start < end:
            pieces += [text(span.text[at - span.start : start - span.start])]
            pieces += [f"<mark>{text(span.text[start - span.start : end - span.start])}</mark>"]
            at = end
    return "".join(pieces) + text(span.text[at - span.start :])


def place(book: Book, position: int, length: int) -> str:
    where = book.chapter_label(position) or f"{position * 100 // length}%"
    return f"§{where}" if len(where) == 1 else where  # a lone 一 looks like a dash


def stop_name(book: Book, stop: int, length: int) -> str:
    """`book` is as far as it has been read. A title can give the story away, so an unread one is not named."""
    chapter = book.chapter_label(stop - 1) if stop <= book.length else ""
    share = f"{stop / length:.0%}"
    return f"{chapter} · {share}" if chapter else share


def cite(session: Session, book: str, start: int, end: int, with_title: bool = False) -> str:
    """Where a span stands, as a link that opens the book there."""
    known = session.known(book)
    if known is None:
        return text(t("a book that is no longer here"))
    where = place(known, start, session.books[book].length)
    words = f"{known.title} · {where}" if with_title else where
    return link(words, "Read", t("Open in the book"), book=book, start=start, end=end)


def quote(
    session: Session, span: Span, marks: Iterable[Range] = (), note: str = "", with_title: bool = False, lead: str = ""
) -> str:
    known = session.known(span.book)
    before = tag("span", "lead", text(lead)) if lead else ""
    words = f'<p lang="{known.language if known else ""}">{before}{highlighted(span, marks)}</p>'
    source = tag("footer", "", cite(session, span.book, span.start, span.end, with_title), note)
    return tag("div", "quote", words, source)
