"""Word documents: paragraphs, headings and ruby, with tracked changes accepted."""

import re
from contextlib import suppress

from lxml import etree

from ...base.book import Ruby
from ...base.errors import InputError
from ..archive import Archive
from ..chapters.marked_headings import tidy_headings
from ..cleanup.typed_ruby import FIELD_RUBY, read_typed_ruby
from ..document import Document, Line, one_line
from ..length_check import check_length
from ..omissions import letters

USUAL_BODY = "word/document.xml"
BODY_TEXT = 9  # the outline level of what is no heading
LONGEST_HEADING = 200
NOT_TEXT = re.compile(r"(?:<[^<>]*+>)++")


def is_docx(archive: Archive) -> bool:
    return bool(_body(archive))


def read_docx(archive: Archive) -> Document:
    document = Document([])
    body = _body(archive)
    if (properties := _related(archive, "", "core-properties", "docProps/core.xml")) is not None:
        document.title = one_line(properties.findtext("{*}title") or "")
        document.author = one_line(properties.findtext("{*}creator") or "")
    styles = _styles(archive, body)
    check_length(archive.read(body).decode(errors="replace"), NOT_TEXT)
    root = archive.xml(body)
    etree.strip_elements(root, "{*}Fallback", "{*}moveFrom", with_tail=False)  # second copies of text
    document.omissions.visible = sum(letters(text.text or "") for text in root.iter("{*}t", "{*}delText"))
    for kind in ("footnotes", "endnotes"):
        if (notes := _related(archive, body, kind, f"{kind}.xml")) is not None:
            document.omissions.add("notes", _text(notes))
            document.omissions.visible += letters(_text(notes))
    if next(root.iter("{*}altChunk"), None) is not None:  # another file set into this one, which is not read
        document.omissions.missing.append("altChunk")
    reader = _ParagraphReader(document)
    for paragraph in root.iter("{*}p"):
        reader.read(paragraph)
        if paragraph.find("{*}pPr/{*}rPr/{*}del") is None:  # a deleted paragraph mark joins two paragraphs
            _add(document, reader.take(), paragraph, styles)
    document.lines += reader.take()
    tidy_headings(document.lines, document.title)
    return document


def _styles(archive: Archive, body: str) -> dict[str, etree._Element]:
    root = _related(archive, body, "styles", "styles.xml")
    if root is None:
        return {}
    return {_attribute(style, "styleId"): style for style in root.findall("{*}style")}


def _add(document: Document, lines: list[Line], paragraph: etree._Element, styles: dict[str, etree._Element]) -> None:
    read_typed_ruby(lines)
    style = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
    words = one_line(" ".join(line.text for line in lines))
    if _style_name(style, styles) == "title":
        document.title = document.title or words
    elif (level := _outline_level(paragraph, style, styles)) < BODY_TEXT and 0 < len(words) <= LONGEST_HEADING:
        first = next(line for line in lines if one_line(line.text))
        first.heading = words
        first.level = level + 1
    document.lines += lines


def _outline_level(paragraph: etree._Element, style: str, styles: dict[str, etree._Element]) -> int:
    """The paragraph's own, or that of its style, or of a style that that one is based on."""
    holder: etree._Element | None = paragraph
    for _ in range(len(styles) + 2):  # styles can be based on each other in a ring
        level = _attribute(None if holder is None else holder.find("{*}pPr/{*}outlineLvl"), "val")
        if re.fullmatch("[0-9]", level):
            return int(level)
        if holder is not None and holder is not paragraph:
            style = _attribute(holder.find("{*}basedOn"), "val")
        if heading := re.fullmatch("(?:heading|見出し) ?([1-9])", _style_name(style, styles)):
            return int(heading[1]) - 1
        if (holder := styles.get(style)) is None:
            break
    return BODY_TEXT


def _style_name(style: str, styles: dict[str, etree._Element]) -> str:
    """A style's id is localised, and its name is not."""
    return (_attribute(styles[style].find("{*}name"), "val") if style in styles else style).lower()


def _body(archive: Archive) -> str:
    name = _target(archive, "", "officeDocument") or USUAL_BODY
    return name if name in archive.members and not name.startswith(("xl/", "ppt/")) else ""


def _target(archive: Archive, part: str, kind: str) -> str | None:
    folder, slash, name = part.rpartition("/")
    with suppress(InputError):
        for relationship in archive.xml(f"{folder}{slash}_rels/{name}.rels").iterfind("{*}Relationship"):
            if relationship.get("Type", "").endswith(f"/{kind}"):
                return archive.find(relationship.get("Target", ""), part)
    return None


def _related(archive: Archive, part: str, kind: str, usual: str) -> etree._Element | None:
    name = _target(archive, part, kind) or archive.find(usual, part)
    return archive.xml(name) if name else None


def _attribute(element: etree._Element | None, name: str) -> str:
    items = [] if element is None else element.items()
    return next((str(value) for key, value in items if str(key).rpartition("}")[2] == name), "")


def _text(element: etree._Element | None) -> str:
    return "" if element is None else "".join(text.text or "" for text in element.iter("{*}t", "{*}delText"))


class _ParagraphReader:
    def __init__(self, document: Document) -> None:
        self.omissions = document.omissions
        self.lines = [Line("")]
        self.codes: list[str] = []  # of the fields that are open
        self.in_ruby_result = False  # what such a field shows repeats its code

    def take(self) -> list[Line]:
        lines = self.lines
        self.lines = [Line("")]
        self.in_ruby_result = False
        return lines

    def read(self, element: etree._Element) -> None:
        for child in element.iterfind("{*}*"):
            tag = str(child.tag).rpartition("}")[2]
            line = self.lines[-1]
            if tag == "del" or (tag == "r" and _is_hidden(child)):
                self.omissions.add("hidden", _text(child))
            elif tag == "t" and not self.in_ruby_result:
                line.text += child.text or ""
            elif tag in ("tab", "noBreakHyphen"):
                line.text += "\t" if tag == "tab" else "-"
            elif tag in ("br", "cr"):
                self.lines.append(Line(""))
            elif tag == "ruby":
                self._ruby(_text(child.find("{*}rubyBase")), _text(child.find("{*}rt")))
            elif tag == "fldChar":
                self._field(_attribute(child, "fldCharType"))
            elif tag == "instrText" and self.codes:
                self.codes[-1] += child.text or ""
            elif tag == "fldSimple" and (ruby := FIELD_RUBY.search(_attribute(child, "instr"))):
                self._ruby(ruby["base"], ruby["reading"] or "")
            elif tag not in ("p", "pPr"):  # a paragraph in a text box is read in its own turn
                self.read(child)

    def _field(self, event: str) -> None:
        if event == "begin":
            self.codes.append("")
        elif self.codes:
            if ruby := FIELD_RUBY.search(self.codes[-1]):
                self._ruby(ruby["base"], ruby["reading"] or "")
            self.codes.pop()
            if event == "separate":
                self.codes.append("")
            self.in_ruby_result = bool(ruby) and event == "separate"

    def _ruby(self, base: str, reading: str) -> None:
        line = self.lines[-1]
        if reading:
            line.ruby.append(Ruby(len(line.text), len(line.text) + len(base), reading))
        line.text += base


def _is_hidden(run: etree._Element) -> bool:
    mark = run.find("{*}rPr/{*}vanish")
    return mark is not None and _attribute(mark, "val") not in ("0", "false", "off")
