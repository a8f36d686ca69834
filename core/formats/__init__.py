"""Bytes to title, author, clean text, chapters and ruby."""

from .chapters.unmarked_headings import mark_headings
from .document import Body, Document, assemble, one_line
from .episodes import is_serial, read_serial
from .file_names import file_name
from .format_table import readable_suffixes
from .single_file import read_single
from .unpacking import unpack

__all__ = ["SUFFIXES", "file_name", "read_book", "unpack"]

SUFFIXES = readable_suffixes()


def read_book(data: bytes, name: str, encoding: str = "") -> tuple[Document, Body]:
    document = read_serial(data, encoding) if is_serial(data) else read_single(data, name, encoding)
    mark_headings(document.lines)
    for field in ("title", "subtitle", "author", "translator"):
        setattr(document, field, one_line(getattr(document, field)))
    return document, assemble(document.lines)
