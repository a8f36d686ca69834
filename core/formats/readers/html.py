"""HTML and XHTML, Aozora Bunko's included, parsed as a browser does. EPUB and Markdown come through here too."""

import re
from collections.abc import Callable
from html import unescape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...base import limits
from ...base.errors import InputError
from ..chapters.marked_headings import tidy_headings
from ..chapters.unmarked_headings import is_heading
from ..cleanup.html_non_story import NEVER_SHOWN, hidden_by
from ..cleanup.html_repair import mended
from ..cleanup.login_pages import refuse_login_page
from ..cleanup.site_notes import blank_story_labels, remove_notes
from ..document import PART_LEVEL, Document, one_line
from ..length_check import check_length
from ..omissions import Omissions, letters
from .html_lines import lines_of

INVISIBLE = re.compile(
    rf"<!--.*?(?:-->|\Z)|<({'|'.join(sorted(NEVER_SHOWN))})\b[^<>]*+>.*?(?:</\1\s*>|(?=<body\b)|\Z)"
    r"|<span class=\"notes\">[^<]*+|<[A-Za-z/!?][^<>]*+>",
    re.S | re.I,
)
# Readings are no part of the text, and of a character reference only its & is left to count.
NOT_TEXT = re.compile(rf"<r[tp]\b[^<>]*+>[^<]*+|{INVISIBLE.pattern}|(?<=&)#?\w{{1,10}};", re.S | re.I)
OPENING = re.compile(r"\s*(<\?xml[^>]*>\s*)?((?><!--.*?-->)\s*)*<(!doctype html|html)", re.I | re.S)
OPENING_WITHIN = 2000  # characters


def looks_like_html(text: str) -> bool:
    return bool(OPENING.match(text[:OPENING_WITHIN]))


def read_html_file(text: str) -> Document:
    if text.lstrip().startswith("<?xml") and not re.search(r"</html\s*>", text, re.I):
        raise InputError("The XHTML file is truncated: its closing tag is missing.")
    document = read_html(text)
    refuse_login_page(text.encode("utf-8", "replace"))
    return document


def read_html(text: str) -> Document:
    document = read_page(text)
    _unmark_title(document)
    if not document.credits:  # Aozora Bunko's headings need no tidying
        tidy_headings(document.lines, document.title)
    return document


def read_page(text: str, style_sheet: Callable[[str], str] = lambda address: "") -> Document:
    limits.check_tags(text.count("<"))
    check_length(text, NOT_TEXT)
    source = mended(text.encode("utf-8", "replace").decode())
    tree = LexborHTMLParser(source)
    sheets = tree.css("style:not([media*=print]), link[rel*=stylesheet]:not([rel*=alternate]):not([media*=print])")
    styles = [sheet.text() or style_sheet(sheet.attributes.get("href") or "") for sheet in sheets]
    hidden = hidden_by("".join(styles), tree)
    main = tree.css(".main_text")
    title = tree.css_first("title")
    document = Document(
        [],
        title=_meta(tree, "dc.title") or _of_class(tree, "title", main) or one_line(title.text() if title else ""),
        author=_of_class(tree, "author", main) or _meta(tree, "dc.creator") or _meta(tree, "author"),
        subtitle=_of_class(tree, "subtitle", main),
        translator=_of_class(tree, "translator", main).removesuffix("訳"),
    )
    omissions = document.omissions
    omissions.visible = letters(unescape(INVISIBLE.sub("", source)))
    if main:
        credits = tree.css(".bibliographical_information, .after_text")
        document.credits = "\n".join(line for part in credits for line in _texts(part) if line)
        around = tree.css(".metadata, .bibliographical_information, .after_text, .notation_notes, #card")
        omissions.add("front matter", *(part.text() for part in around))
    remove_notes(tree, omissions)
    roots = main or ([tree.body] if tree.body else [])
    document.lines = [line for root in roots for line in lines_of(root, bool(main), hidden, omissions)]
    blank_story_labels(document.lines, omissions)
    return document


def _unmark_title(document: Document) -> None:
    """A lone top-level heading that opens the text is its title, not a chapter."""
    headings = [line for line in document.lines if line.heading]
    first = next((line for line in document.lines if line.text.strip()), None)
    if not first or not first.heading or is_heading(first.heading):
        return
    if first.level == PART_LEVEL and all(line.level > PART_LEVEL for line in headings[1:]):
        document.title = document.title or first.heading
        first.heading = ""


def _meta(tree: LexborHTMLParser, name: str) -> str:
    found = tree.css_first(f'meta[name="{name}" i]')
    return one_line(found.attributes.get("content") or "") if found else ""


def _of_class(tree: LexborHTMLParser, name: str, main: list[LexborNode]) -> str:
    """Only Aozora Bunko's pages, which have a main text, mean the book by these classes."""
    return "、".join(one_line("".join(_texts(node))) for node in tree.css(f".{name}")) if main else ""


def _texts(node: LexborNode) -> list[str]:
    return [line.text for line in lines_of(node, True, set(), Omissions())]
