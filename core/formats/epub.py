"""EPUB 2 and 3: the spine gives the order, and the table of contents the chapters."""

import posixpath
from urllib.parse import unquote

from lxml import etree

from ..base.errors import InputError
from .archive import Archive
from .document import Document, Line, one_line
from .encoding import decode
from .html import read_html

CONTAINER = "META-INF/container.xml"
ENCRYPTION = "META-INF/encryption.xml"


def read_epub(archive: Archive) -> Document:
    rootfile = archive.xml(CONTAINER).find(".//{*}rootfile")
    path = "" if rootfile is None else rootfile.get("full-path", "")
    package = archive.xml(path)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    spine = [items[ref.get("idref")] for ref in package.iterfind(".//{*}itemref") if ref.get("idref") in items]
    names = [
        _resolve(path, item.get("href", ""))
        for item in spine
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
    ]
    _refuse_drm(archive, names)
    pages = {name: read_html(decode(archive.read(name))[0], whole_book=False).lines for name in names}
    credits = _texts(package, "publisher") + _texts(package, "rights") + _take_colophon(pages)
    _mark_contents(pages, _contents(archive, path, list(items.values())))
    return Document(
        [line for lines in pages.values() for line in (*lines, Line(""))],
        title=next(iter(_texts(package, "title")), ""),
        author=", ".join(_texts(package, "creator")),
        credits="\n".join(credits),
    )


def _texts(package: etree._Element, tag: str) -> list[str]:
    return [one_line(element.text) for element in package.iterfind(f".//{{*}}{tag}") if element.text]


def _resolve(base: str, href: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(href)))


def _take_colophon(pages: dict[str, list[Line]]) -> list[str]:
    """An EPUB made from Aozora Bunko's text ends with its colophon, on a page of its own."""
    if len(pages) < 2:
        return []
    last = list(pages)[-1]
    texts = [line.text.strip() for line in pages[last] if line.text.strip()]
    if (
        not any(text.startswith("底本") for text in texts)
        or "青空文庫作成ファイル" not in "".join(texts)
        or len(texts) > 150
    ):
        return []
    del pages[last]
    return texts


def _refuse_drm(archive: Archive, names: list[str]) -> None:
    """Obfuscated fonts are listed as encrypted too, and do no harm."""
    if ENCRYPTION in archive.members:
        locked = {unquote(ref.get("URI", "")) for ref in archive.xml(ENCRYPTION).iterfind(".//{*}CipherReference")}
        if locked & set(names):
            raise InputError("The book is protected by DRM, so its text cannot be read.")


def _contents(archive: Archive, path: str, items: list[etree._Element]) -> list[tuple[str, str, int]]:
    """Each entry's target, title and depth."""
    for item in sorted(items, key=lambda item: "nav" not in item.get("properties", "")):
        is_nav = "nav" in item.get("properties", "").split()
        if not is_nav and "ncx" not in item.get("media-type", ""):
            continue
        name = _resolve(path, item.get("href", ""))
        try:
            root = archive.xml(name)
        except InputError:
            continue  # the headings in the text will do
        if is_nav:
            navs = sorted(root.iterfind(".//{*}nav"), key=lambda nav: "toc" not in nav.attrib.values())
            links = [(a, a.get("href", ""), a, "{*}li") for nav in navs[:1] for a in nav.iterfind(".//{*}a")]
        else:
            links = [
                (content, content.get("src", ""), label, "{*}navPoint")
                for point in root.iterfind(".//{*}navPoint")
                if (content := point.find("{*}content")) is not None
                and (label := point.find("{*}navLabel")) is not None
            ]
        etree.strip_elements(root, "{*}rt", "{*}rp", with_tail=False)
        return [
            (_resolve(name, href), one_line("".join(map(str, label.itertext()))), len(list(at.iterancestors(nest))))
            for at, href, label, nest in links
        ]
    return []


def _mark_contents(pages: dict[str, list[Line]], contents: list[tuple[str, str, int]]) -> None:
    found = []
    for target, title, depth in contents:
        name, _, anchor = target.partition("#")
        lines = pages.get(name, [])
        start = next((at for at, line in enumerate(lines) if anchor in line.anchors), 0)
        if title and (line := next((line for line in lines[start:] if line.text.strip()), None)):
            found.append((line, title, depth))
    if len(found) > 1:
        for lines in pages.values():
            for line in lines:
                line.heading = ""
        for line, title, depth in found:
            line.heading, line.level = title, depth
