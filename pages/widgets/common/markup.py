"""Small pieces of HTML. Whatever enters one is escaped, unless it is Markup already."""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from core.base.book import Book, Range, Span

from .address import link
from .session import Session
from .translation import t

PERCENT = 100
# Not a row of underscores, which is a blank in the story, nor those of a face or a file's name.
TYPED_ITALICS = re.compile(r"(?<![\w/@])_(?=[^\s_])(?=[^_]{0,9}[A-Za-z0-9])[^_]{1,3000}(?<=\S)_(?!\w)")


def text(words: str) -> Markup:
    """Plain text, with its line breaks kept. Markup passes unchanged."""
    if isinstance(words, Markup):
        return words
    return escape(words).replace("\n", Markup("<br>"))


def tag(name: str, style: str, *inner: str) -> Markup:
    content = Markup().join(map(text, inner))
    role = Markup(' role="none"') if name == "footer" else ""  # or a screen reader takes each for the page's own
    element = Markup('<{name} class="{style}"{role}>{content}</{name}>')
    return element.format(name=name, style=style, role=role, content=content)


def table(header: Iterable[str], rows: Iterable[Iterable[str]], style: str = "") -> Markup:
    """Streamlit's own table offers a CSV in which a text could run as a formula."""
    head = _table_row("th", header)
    body = (_table_row("td", row) for row in rows)
    return tag("div", "wide", tag("table", f"figures {style}", head, *body))


def _table_row(cell_tag: str, cells: Iterable[str]) -> Markup:
    return tag("tr", "", *(tag(cell_tag, "", cell) for cell in cells))


def reveal(token: str, style: str = "") -> Markup:
    """A spot that the browser scrolls to, once for each token."""
    if not token:
        return Markup()
    return Markup('<span class="{}" data-reveal="{}"></span>').format(style, token)


def quiet(words: str) -> Markup:
    return tag("p", "quiet", words)


def bold(words: str) -> Markup:
    return Markup("<b>{}</b>").format(text(words))


def marked(words: str) -> Markup:
    return Markup("<mark>{}</mark>").format(text(words))


def paragraph_in(language: str, words: str) -> Markup:
    """The browser chooses fonts and line breaks by the language."""
    return Markup('<p lang="{}">{}</p>').format(language, text(words))


def heading(words: str, count: int | None = None) -> Markup:
    if count is None:
        return tag("h2", "label", words)
    return tag("h2", "label", words, Markup(" <span>{:,}</span>").format(count))


def italics_in(span: Span) -> list[Range]:
    """Where plain text has them typed between underscores, which the ranges include."""
    return [(span.start + found.start(), span.start + found.end()) for found in TYPED_ITALICS.finditer(span.text)]


def highlighted(span: Span, marks: Iterable[Range], italics: Sequence[Range] | None = None) -> Markup:
    """For a piece of a paragraph, give the paragraph's `italics`."""
    italics = italics_in(span) if italics is None else italics
    pieces = []
    at = span.start
    for mark_start, mark_end in sorted(marks):
        start = max(mark_start, at)
        end = min(mark_end, span.end)
        if start < end:
            pieces += [_typeset(span, at, start, italics), marked(_typeset(span, start, end, italics))]
            at = end
    return Markup().join(pieces) + _typeset(span, at, span.end, italics)


def _typeset(span: Span, start: int, end: int, italics: Sequence[Range]) -> Markup:
    def words(first: int, last: int) -> Markup:
        return text(span.text[first - span.start : last - span.start] if first < last else "")

    pieces = []
    for opening, closing in italics:
        if opening < end and start < closing:
            slanted = words(max(opening + 1, start), min(closing - 1, end))
            pieces += [words(start, opening), Markup("<i>{}</i>").format(slanted)]
            start = closing
    return Markup().join(pieces) + words(start, end)


def place(book: Book, position: int, length: int) -> str:
    where = book.chapter_label(position) or f"{position * PERCENT // length}%"
    return f"§{where}" if len(where) == 1 else where  # a lone 一 looks like a dash


def stop_name(book: Book, stop: int, length: int) -> str:
    """`book` is as far as it has been read. A title can give the story away, so an unread one is not named."""
    chapter = book.chapter_label(stop - 1) if stop <= book.length else ""
    share = f"{stop / length:.0%}"
    return f"{chapter} · {share}" if chapter else share


def cite(session: Session, book: str, start: int, end: int, with_title: bool = False) -> Markup:
    """Where a span stands, as a link that opens the book there."""
    known = session.known(book)
    if known is None:
        return text(t("a book that is no longer here"))
    where = place(known, start, session.books[book].length)
    words = f"{known.title} · {where}" if with_title else where
    return link(words, "Read", t("Open in the book"), book=book, start=start, end=end)


def quote(
    session: Session, span: Span, marks: Iterable[Range] = (), note: str = "", with_title: bool = False, lead: str = ""
) -> Markup:
    known = session.known(span.book)
    before = tag("span", "lead", lead) if lead else Markup()
    words = paragraph_in(known.language if known else "", before + highlighted(span, marks))
    source = tag("footer", "", cite(session, span.book, span.start, span.end, with_title), note)
    return tag("div", "quote", words, source)
