"""EPUB 2 and 3. What a reading app opens is opened, however its package is flawed."""

import re
from contextlib import suppress

from lxml import etree

from ...base import limits
from ...base.errors import InputError
from ..archive import Archive
from ..chapters.epub_contents import mark_contents, unmark_cover
from ..document import Document, Line, one_line
from ..encoding import decode
from ..omissions import letters
from .html import read_page

CONTAINER = "META-INF/container.xml"
ENCRYPTION = "META-INF/encryption.xml"
MARKUP = re.compile(rb"<\0?[?!A-Za-z]\0?(?:[\w -]\0?){3}|</(?:p|div)>")
END_TAG = re.compile(rb"</(?:p|div|body)>")
BEFORE_MARKUP = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte order marks and white space, in UTF-8 or UTF-16
LONGEST_COLOPHON = 150  # lines
MOST_FALLBACKS = 10


def is_epub(archive: Archive) -> bool:
    return bool(_package(archive))


def read_epub(archive: Archive) -> Document:
    path = _package(archive)
    package = archive.xml(path, forgiving=True)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    spine = [items[ref.get("idref")] for ref in package.iterfind(".//{*}itemref") if ref.get("idref") in items]
    titles = _texts(package, "title")
    document = Document([], title=titles[0] if titles else "", author=", ".join(_texts(package, "creator")))
    pages: dict[str, list[Line]] = {}
    shown_as: dict[str, str] = {}  # the table of contents may name a page by any of its fallbacks
    absent = []
    locked = _locked(archive)
    size = 0
    for item in spine or filter(_is_html, items.values()):
        if "nav" in item.get("properties", "").split():
            continue
        address = one_line(item.get("href", ""))
        choices = {
            name: choice
            for choice in _with_fallbacks(item, items)
            if (name := archive.find(choice.get("href", ""), path))
        }
        if not choices:
            absent.append(address)
            document.omissions.missing.append(address)
            continue
        if archive.find(address, path) in pages:
            continue
        name, page = _first_with_text(archive, choices, locked)
        shown_as = dict.fromkeys(choices, name) | shown_as
        if not (_has_text(page) or _is_html(item) or "cover" in f"{item.get('id')} {address}".lower()):
            document.omissions.missing.append(address)
        if name not in pages:
            pages[name] = page.lines
            document.omissions.include(page.omissions)
            size += sum(len(line.text.strip()) for line in page.lines)
            limits.check_book(size)
    if not pages and absent:
        raise InputError("The file is incomplete: its part {name} is missing.", name=absent[0])
    colophon = _take_colophon(pages)
    document.leave_out("front matter", colophon)
    credits = [line.text.strip() for line in colophon if line.text.strip()]
    document.credits = "\n".join(_texts(package, "publisher") + _texts(package, "rights") + credits)
    document.lines = [line for lines in pages.values() for line in (*lines, Line(""))]
    named = {alias: pages[name] for alias, name in shown_as.items() if name in pages}
    mark_contents(document, named | pages, archive, path, list(items.values()))
    unmark_cover(document.lines)
    return document


def _package(archive: Archive) -> str:
    """Books that are zipped together have one each, in folders, and are not one book."""
    packages = [name for name in archive.members if name.lower().endswith(".opf") and "__MACOSX" not in name]
    container = archive.find(CONTAINER)
    if container:
        with suppress(InputError):
            for rootfile in archive.xml(container, forgiving=True).iterfind(".//{*}rootfile"):
                if found := archive.find(rootfile.get("full-path", "")):
                    return found
        if not packages:
            raise InputError("The file is incomplete: its part {name} is missing.", name="content.opf")
    # Calibre puts an .opf beside each book that it saves.
    return packages[0] if packages and (container or archive.find("mimetype")) else ""


def _is_html(item: etree._Element) -> bool:
    return "html" in item.get("media-type", "html") or bool(re.search(r"\.x?html?$", item.get("href", ""), re.I))


def _is_svg(item: etree._Element) -> bool:
    return "svg" in item.get("media-type", "") or item.get("href", "").lower().endswith(".svg")


def _with_fallbacks(item: etree._Element, items: dict[str | None, etree._Element]) -> list[etree._Element]:
    """The item, and then what is to be shown in its place. A flawed package may lead round in a circle."""
    chain = [item]
    while len(chain) <= MOST_FALLBACKS and (following := items.get(chain[-1].get("fallback", ""))) is not None:
        chain.append(following)
    return chain


def _first_with_text(
    archive: Archive, choices: dict[str, etree._Element], locked: set[str | None]
) -> tuple[str, Document]:
    page = Document([])
    for name, item in choices.items():
        if _is_html(item) or _is_svg(item):
            page = _read_page(archive, name, name in locked)
            if _has_text(page):
                return name, page
    return next(iter(choices)), page


def _has_text(page: Document) -> bool:
    return any(letters(line.text) for line in page.lines)


def _locked(archive: Archive) -> set[str | None]:
    """Obfuscated fonts are listed as encrypted too, and do no harm."""
    name = archive.find(ENCRYPTION)
    with suppress(InputError):
        references = archive.xml(name, forgiving=True).iterfind(".//{*}CipherReference") if name else ()
        return {archive.find(reference.get("URI", "")) for reference in references}
    return set()


def _read_page(archive: Archive, name: str, locked: bool) -> Document:
    data = archive.read(name)
    if not data.strip():
        return Document([])
    is_markup = MARKUP.match(data.lstrip(BEFORE_MARKUP)) or END_TAG.search(data)
    if locked or not is_markup:
        raise InputError("The book is protected by DRM, so its text cannot be read.")
    return read_page(decode(data)[0], lambda address: _style_sheet(archive, archive.find(address, name)))


def _style_sheet(archive: Archive, name: str | None) -> str:
    with suppress(InputError):
        return archive.read(name).decode(errors="replace") if name else ""
    return ""


def _texts(package: etree._Element, tag: str) -> list[str]:
    elements = package.iterfind(".//{*}*")
    return [one_line(element.text) for element in elements if element.text and _local_name(element) == tag]


def _local_name(element: etree._Element) -> str:
    """A prefix that was never declared stays in the tag."""
    return re.split("[}:]", str(element.tag))[-1].lower()


def _take_colophon(pages: dict[str, list[Line]]) -> list[Line]:
    """An EPUB made from Aozora Bunko's text ends with its colophon, on a page of its own."""
    if len(pages) < 2:
        return []
    last = list(pages)[-1]
    texts = [line.text.strip() for line in pages[last] if line.text.strip()]
    is_colophon = any(text.startswith("底本") for text in texts) and "青空文庫作成ファイル" in "".join(texts)
    return pages.pop(last) if is_colophon and len(texts) <= LONGEST_COLOPHON else []
