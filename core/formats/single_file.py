"""Reading one file with the reader of its format. The content decides the format, then the name."""

from ..base.errors import InputError
from .archive import Archive, is_zip
from .cleanup.gutenberg_boilerplate import strip_boilerplate
from .cleanup.login_pages import refuse_login_page
from .cleanup.site_notes import blank_story_labels
from .document import Document
from .encoding import decode
from .file_names import suffix_of
from .format_table import binary_format, may_be_text, text_format, zipped_format
from .readers.docx import read_docx
from .readers.html import looks_like_html
from .readers.plain_text import read_text
from .unsupported_formats import refuse_unsupported


def read_single(data: bytes, name: str, encoding: str = "") -> Document:
    document = _read(data, suffix_of(name), encoding)
    strip_boilerplate(document)
    blank_story_labels(document.lines, document.omissions)
    return document


def _read(data: bytes, suffix: str, encoding: str) -> Document:
    if not data:
        raise InputError("The file is empty.")
    if is_zip(data):
        return _read_zipped(Archive(data))
    if binary := binary_format(data):
        return binary.read(data)
    refuse_unsupported(data, suffix)
    if not may_be_text(suffix):
        if looks_like_html(data.decode("utf-8-sig", "replace")):
            refuse_login_page(data)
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
