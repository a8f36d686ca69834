"""HTML and XHTML, Aozora Bunko's included. EPUB and Markdown come through here too."""

import re
from typing import Any, TypeAlias

import lxml.html
from lxml import etree

from ..base.types import Ruby
from .characters import accents, gaiji, repeat_marks
from .document import Document, Line, joint, one_line
from .headings import is_heading

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {*HEADINGS, *"p div section article blockquote li dt dd tr pre hr header footer figcaption aside".split()}
UNREAD = ("script", "style", "head", "rp", "nav", "template", "noscript", "svg", "iframe", "object")
SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img|meta|link)\b)([A-Za-z][\w:]*)([^<>]{0,2000})/>")
SPACE = re.compile(r"[ \t\r\n\f]+")
Element: TypeAlias = Any  # the stubs lack what lxml.html adds to an element


def looks_like_html(text: str) -> bool:
    return bool(re.match(r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html)", text[:2000], re.I | re.S))


def read_html(text: str, whole_book: bool = True) -> Document:
    # An HTML parser takes XHTML's <script/> for an element that never ends.
    text = SELF_CLOSED.sub(r"<\1\2></\1>", re.sub(r"^\s*<\?xml[^>]*>", "", text))
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    try:
        root: Element = lxml.html.document_fromstring(text.encode("utf-8", "replace"), parser=parser)
    except etree.ParserError:
        return Document([])
    main = root.find_class("main_text")
    document = Document(
        [],
        title=_meta(root, "dc.title") or (main and _of_class(root, "title")) or one_line(root.findtext(".//title", "")),
        author=(main and _of_class(root, "author")) or _meta(root, "dc.creator") or _meta(root, "author"),
    )
    if main:
        document.subtitle = _of_class(root, "subtitle")
        document.translator = _of_class(root, "translator").removesuffix("訳")
        credits = root.find_class("bibliographical_information") + root.find_class("after_text")
        document.credits = "\n".join(line.text for part in credits for line in _lines(part, True) if line.text)
    document.lines = [line for part in main or [root] for line in _lines(part, aozora=bool(main))]
    if whole_book:
        _unmark_title(document)
    return document


def _unmark_title(document: Document) -> None:
    """A lone top-level heading that opens the text is its title, not a chapter."""
    headings = [line for line in document.lines if line.heading]
    first = next((line for line in document.lines if line.text.strip()), None)
    if not first or not first.heading or is_heading(first.heading):
        return
    if first.level == 1 and all(line.level > 1 for line in headings[1:]):
        document.title = document.title or first.heading
        first.heading = ""


def _meta(root: Element, name: str) -> str:
    return next((one_line(m.get("content", "")) for m in root.iter("meta") if m.get("name", "").lower() == name), "")


def _of_class(root: Element, name: str) -> str:
    return "、".join(one_line("".join(line.text for line in _lines(e, True))) for e in root.find_class(name))


def _lines(root: Element, aozora: bool) -> list[Line]:
    writer = _Writer(aozora)
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "start":
            if writer.open(element):
                writer.write(element.text)
            else:
                walk.skip_subtree()
        else:
            writer.close(element)
            if element is not root:
                writer.write(element.tail)
    writer.end_line()
    return writer.lines


class _Writer:
    def __init__(self, aozora: bool) -> None:
        self.aozora = aozora
        self.lines: list[Line] = []
        self.line = Line("")
        self.space = ""  # white space seen, and not yet known to be inside a line
        self.base = 0  # where the text under the next reading starts
        self.in_heading = self.in_pre = False

    def open(self, element: Element) -> bool:
        """Whether the element's content is text of the book."""
        tag = element.tag
        if tag in UNREAD or "pagebreak" in element.get("epub:type", ""):
            return False
        if self.aozora and element.get("class") == "notes":
            if self.line.text.endswith("※"):
                self.line.text = self.line.text[:-1] + gaiji(element.text_content().strip("［＃］"))
            return False
        if tag == "rt":
            if reading := one_line(element.text_content()):
                self.line.ruby.append(Ruby(self.base, len(self.line.text), repeat_marks(reading)))
            self.base = len(self.line.text)
            return False
        if tag == "br" and self.in_heading:
            self.space = " "
        elif tag == "br":
            self.end_line(keep_empty=True)
        elif tag in BLOCKS and not self.in_heading:
            self.end_line()
        elif tag in ("td", "th"):
            self.space = " "
        elif tag == "ruby":
            self.base = len(self.line.text)
        elif tag == "img" and "gaiji" in element.get("class", ""):
            alt = element.get("alt", "")
            self.write(alt if len(alt) == 1 else gaiji(alt.strip("※()（）")))
        self.in_heading |= tag in HEADINGS
        self.in_pre |= tag == "pre"
        if anchor := element.get("id") or (tag == "a" and element.get("name")):
            self.line.anchors += (anchor,)
        return True

    def close(self, element: Element) -> None:
        if element.tag in HEADINGS:
            self.line.heading, self.line.level = self.line.text.strip(), int(element.tag[1])
            self.in_heading = False
        if element.tag == "pre":
            self.in_pre = False
        if element.tag in BLOCKS and not self.in_heading:
            self.end_line()

    def write(self, text: str | None) -> None:
        if not text:
            return
        if self.aozora:
            text = repeat_marks(accents(text))
        if self.in_pre:
            *whole, rest = text.split("\n")
            for piece in whole:
                self.line.text += piece
                self.end_line(keep_empty=True)
            self.line.text += rest
            return
        parts = [self.line.text]
        for at, piece in enumerate(re.split(f"({SPACE.pattern})", text)):
            if at % 2:
                self.space += piece
            elif piece:
                if self.space and parts[-1]:
                    parts.append(joint(parts[-1], piece) if "\n" in self.space else " ")
                parts.append(piece)
                self.space = ""
        self.line.text = "".join(parts)

    def end_line(self, keep_empty: bool = False) -> None:
        if self.line.text or keep_empty:
            self.lines.append(self.line)
            self.line, self.base = Line(""), 0
        self.space = ""
