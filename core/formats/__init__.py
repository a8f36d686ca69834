"""Bytes to title, author, clean text, chapters and ruby. The content decides the format, then the name."""

from ..base.errors import InputError
from .archive import Archive, is_zip
from .chapters.unmarked_headings import mark_headings
from .cleanup.gutenberg_boilerplate import strip_boilerplate
from .document import Body, Document, assemble, one_line
from .encoding import decode
from .file_names import file_name, suffix_of
from .format_table import binary_format, may_be_text, readable_suffixes, text_format, zipped_format
from .readers.docx import read_docx
from .readers.plain_text import read_text
from .unpacking import unpack
from .unsupported_formats import refuse_unsupported

__all__ = ["SUFFIXES", "file_name", "read_book", "unpack"]

SUFFIXES = readable_suffixes()


def read_book(data: bytes, name: str, encoding: str = "") -> tuple[Document, Body]:
    document = _read(data, suffix_of(name), encoding)
    strip_boilerplate(document)
    mark_headings(document.lines)
    for field in ("title", "subtitle", "author", "translator"):
        setattr(document, field, one_line(getattr(document, field)))
    return document, assemble(document.lines)


def _read(data: bytes, suffix: str, encoding: str) -> Document:
    if not data:
        raise InputError("The file is empty.")
    if is_zip(data):
        return _read_zipped(Archive(data))
    if binary := binary_format(data):
        return binary.read(data)
    refuse_unsupported(data, suffix)
    if not may_be_text(suffix):
        raise InputError("The file is damaged or protected: it is not what {suffix} promises.", suffix=suffix)
    return _read_decoded(data, suffix, encoding)


def _read_zipped(archive: Archive) -> Document:
    """Plain zips have been unpacked by now, so one that no format claims is refused as a Word file with no body."""
    found = zipped_format(archive)
    return found.read(archive) if found else read_docx(archive)


def _read_decoded(data: bytes, suffix: str, encoding: str) -> Document:
    text, encoding = decode(data, encoding)
    found = text_format(text, suffix)
    document = found.read(text) if found else read_text(text)
    document.encoding = encoding
    return document
