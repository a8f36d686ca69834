"""Word documents: paragraphs, heading styles and ruby."""

import re

from lxml import etree

from ..base.types import Ruby
from .archive import Archive
from .document import Document, Line, one_line
from .notation import read_typed_ruby

BODY = "word/document.xml"
STYLES = "word/styles.xml"
PROPERTIES = "docProps/core.xml"


def read_docx(archive: Archive) -> Document:
    document = Document([])
    if PROPERTIES in archive.members:
        properties = archive.xml(PROPERTIES)
        document.title = one_line(properties.findtext("{*}title") or "")
        document.author = one_line(properties.findtext("{*}creator") or "")
    # A style's id is localised, and its name is not.
    styles = archive.xml(STYLES).findall("{*}style") if STYLES in archive.members else []
    names = {_attribute(style, "styleId"): _attribute(style.find("{*}name"), "val") for style in styles}
    root = archive.xml(BODY)
    etree.strip_elements(root, "{*}Fallback", "{*}moveFrom", with_tail=False)  # second copies of text
    for paragraph in root.iterfind(".//{*}p"):
        lines = [Line("")]
        _write(paragraph, lines)
        read_typed_ruby(lines)
        style = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        style = (names.get(style) or style).lower()
        if heading := re.fullmatch(r"heading ?(\d)", style):
            lines[0].heading, lines[0].level = lines[0].text.strip(), int(heading[1])
        elif style == "title":
            document.title = document.title or one_line(lines[0].text)
        document.lines += lines
    return document


def _attribute(element: etree._Element | None, name: str) -> str:
    items = [] if element is None else element.items()
    return next((str(value) for key, value in items if etree.QName(key).localname == name), "")


def _write(element: etree._Element, lines: list[Line]) -> None:
    for child in element.iterfind("{*}*"):
        tag, line = etree.QName(child).localname, lines[-1]
        if tag == "t":
            line.text += child.text or ""
        elif tag in ("tab", "noBreakHyphen"):
            line.text += "\t" if tag == "tab" else "-"
        elif tag in ("br", "cr"):
            lines.append(Line(""))
        elif tag == "ruby":
            base, reading = (
                "".join(t.text or "" for t in child.iterfind(f"{{*}}{part}//{{*}}t")) for part in ("rubyBase", "rt")
            )
            line.ruby.append(Ruby(len(line.text), len(line.text) + len(base), reading))
            line.text += base
        elif tag not in ("p", "pPr"):  # a paragraph in a text box is read in its own turn
            _write(child, lines)
