"""Bytes to title, author, clean text, chapters and ruby. The content decides the format, then the name."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import PureWindowsPath

from ..base import limits
from ..base.errors import InputError
from .archive import Archive
from .chapters.unmarked_headings import mark_headings
from .cleanup.gutenberg_boilerplate import strip_boilerplate
from .document import Body, Document, assemble, one_line
from .encoding import decode
from .readers.docx import is_docx, read_docx
from .readers.epub import is_epub, read_epub
from .readers.html import looks_like_html, read_html
from .readers.plain_text import read_text
from .unsupported_formats import ADVICE, refuse_unsupported

HTML_SUFFIXES = (".html", ".htm", ".xhtml")
MARKDOWN_SUFFIXES = (".md", ".markdown")
ZIPPED_SUFFIXES = (".epub", ".docx", ".zip")
SUFFIXES = (".txt", ".text", ".pdf", ".rtf", *HTML_SUFFIXES, *MARKDOWN_SUFFIXES, *ZIPPED_SUFFIXES)
DEEPEST_ARCHIVE = 2


def file_name(source: str) -> PureWindowsPath:
    """Windows rules split at both kinds of slash."""
    return PureWindowsPath(PureWindowsPath(source).name)


def unpack(data: bytes, name: str) -> Iterator[tuple[str, bytes | InputError]]:
    """The books in a file, by name: the file itself, or the members of a plain zip."""
    limits.check_file(len(data))
    yield from _unpack(data, name, 0, [0, 0])


def _unpack(data: bytes, name: str, depth: int, spent: list[int]) -> Iterator[tuple[str, bytes | InputError]]:
    archive = Archive(data) if _is_zip(data) else None
    if archive:
        # Archives within archives share one allowance.
        spent[:] = spent[0] + archive.size, spent[1] + len(archive.members)
        limits.check_archive(*spent)
    if archive is None or is_epub(archive) or is_docx(archive):
        yield name, data
        return
    refuse_unsupported(data, file_name(name).suffix.lower())
    members = [
        member
        for member in sorted(archive.members)
        if file_name(member).suffix.lower() in (*SUFFIXES, *ADVICE)
        and not re.search(r"(^|/)(__MACOSX/|\.[^./])", member)
    ]
    if not members or depth >= DEEPEST_ARCHIVE:
        raise InputError("The archive holds no book in a format that Yomitoki reads.")
    for member in members:
        try:
            yield from _unpack(archive.read(member), member, depth + 1, spent)
        except InputError as error:
            yield member, error


def read_book(data: bytes, name: str, encoding: str = "") -> tuple[Document, Body]:
    document = _read(data, file_name(name).suffix.lower(), encoding)
    strip_boilerplate(document)
    mark_headings(document.lines)
    for field in ("title", "subtitle", "author", "translator"):
        setattr(document, field, one_line(getattr(document, field)))
    return document, assemble(document.lines)


def _is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _read(data: bytes, suffix: str, encoding: str) -> Document:
    if not data:
        raise InputError("The file is empty.")
    if _is_zip(data):
        archive = Archive(data)
        return read_epub(archive) if is_epub(archive) else read_docx(archive)
    if data.lstrip()[:5] == b"%PDF-":
        from .readers.pdf import read_pdf

        return read_pdf(data)
    if data.removeprefix(BOM_UTF8).lstrip()[:5] == b"{\\rtf":
        from .readers.rtf import read_rtf

        return read_rtf(data.removeprefix(BOM_UTF8))
    refuse_unsupported(data, suffix)
    if suffix in (".pdf", *ZIPPED_SUFFIXES):
        raise InputError("The file is damaged or protected: it is not what {suffix} promises.", suffix=suffix)
    text, encoding = decode(data, encoding)
    if suffix in HTML_SUFFIXES or looks_like_html(text):
        if text.lstrip().startswith("<?xml") and not re.search(r"</html\s*>", text, re.I):
            raise InputError("The XHTML file is truncated: its closing tag is missing.")
        document = read_html(text)
    elif suffix in MARKDOWN_SUFFIXES:
        from .readers.markdown import read_markdown

        document = read_markdown(text)
    else:
        document = read_text(text)
    document.encoding = encoding
    return document
