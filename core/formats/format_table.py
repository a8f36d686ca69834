"""The formats that are read. To add one, write its reader in `readers/` and give it a row in `FORMATS`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, TypeVar

from .archive import Archive
from .document import Document
from .readers.docx import is_docx, read_docx
from .readers.epub import is_epub, read_epub
from .readers.html import looks_like_html, read_html_file
from .readers.plain_text import read_text

Content = TypeVar("Content")
PLAIN_ZIP = ".zip"  # no format, but a folder of books


@dataclass(frozen=True)
class Format(Generic[Content]):
    suffixes: tuple[str, ...]
    recognises: Callable[[Content], bool]
    read: Callable[[Content], Document]
    may_be_text: bool = False  # if not, a file with its suffix that it does not recognise is damaged


class ZippedFormat(Format[Archive]):
    """A zip that is one book, known by its members."""


class BinaryFormat(Format[bytes]):
    """Known by its bytes, which its reader decodes."""


@dataclass(frozen=True)
class TextFormat(Format[str]):
    """Known by its suffix, or by its text once that is decoded."""

    may_be_text: bool = True


def _begins(pattern: bytes) -> Callable[[bytes], bool]:
    return lambda data: re.match(pattern, data) is not None


def _by_suffix_only(text: str) -> bool:
    return False


def _lazily(module: str, function: str) -> Callable[[Any], Document]:
    """For a reader whose library is slow to import."""

    def read(content: Any) -> Document:
        reader: Callable[[Any], Document] = getattr(import_module(f".readers.{module}", __package__), function)
        return reader(content)

    return read


# Of the rows of one kind, the first that fits counts.
FORMATS: tuple[Format[Any], ...] = (
    ZippedFormat((".epub",), is_epub, read_epub),
    ZippedFormat((".docx",), is_docx, read_docx),
    BinaryFormat((".pdf",), _begins(rb"\s*%PDF-"), _lazily("pdf", "read_pdf")),
    BinaryFormat((".rtf",), _begins(rb"(\xef\xbb\xbf)?\s*\{\\rtf"), _lazily("rtf", "read_rtf"), may_be_text=True),
    TextFormat((".html", ".htm", ".xhtml"), looks_like_html, read_html_file),
    TextFormat((".md", ".markdown"), _by_suffix_only, _lazily("markdown", "read_markdown")),
    TextFormat((".txt", ".text"), _by_suffix_only, read_text),
)


def readable_suffixes() -> tuple[str, ...]:
    return (*(suffix for row in FORMATS for suffix in row.suffixes), PLAIN_ZIP)


def may_be_text(suffix: str) -> bool:
    return suffix != PLAIN_ZIP and all(row.may_be_text for row in FORMATS if suffix in row.suffixes)


def zipped_format(archive: Archive) -> ZippedFormat | None:
    return next((row for row in FORMATS if isinstance(row, ZippedFormat) and row.recognises(archive)), None)


def binary_format(data: bytes) -> BinaryFormat | None:
    return next((row for row in FORMATS if isinstance(row, BinaryFormat) and row.recognises(data)), None)


def text_format(text: str, suffix: str) -> TextFormat | None:
    rows = (row for row in FORMATS if isinstance(row, TextFormat))
    return next((row for row in rows if suffix in row.suffixes or row.recognises(text)), None)
