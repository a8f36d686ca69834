"""RTF. Its text is then read as plain text is."""

import re
from codecs import BOM_UTF8

from striprtf.striprtf import rtf_to_text

from ...base import limits
from ...base.errors import InputError
from ..document import Document, one_line
from ..length_check import check_length
from .plain_text import read_text

PICTURE = re.compile(r"(\\pict\b[^{}]{0,300}?|\}\s*)(?<![0-9a-f])[0-9a-f\r\n]{500,}+")
# The second byte of a Japanese character may stand as a letter, or on the next line.
SECOND_BYTE = re.compile(r"(\\'[89a-f][0-9a-f])[\r\n]*+(?:\\([\\{}])|([@-\[\]-z|~]))?", re.I)
RUBY_FIELD = re.compile(r"\\\*\s*\\fldinst(?=(?:(?!\\fldrslt).){0,600}?\bEQ )", re.S)
CONTROL = re.compile(r"\\[a-z]+-?\d* ?|\\'..|[{}]")
DETAIL = re.compile(r"\{\\(title|author) ([^{}]*)\}")
LINK_FIELD = re.compile(r'HYPERLINK(?= +["\\])', re.I)
MOST_PADDING = 10  # control words never make a file longer than so many times its book


def read_rtf(data: bytes) -> Document:
    data = data.removeprefix(BOM_UTF8)
    source = _without_binary(data).decode("latin-1")
    source = re.sub(r"[\x80-\xff]", lambda byte: _escaped(byte[0]), source)
    source = PICTURE.sub(r"\1", source.strip("\0 \t\r\n"))
    limits.check_book(len(source) // MOST_PADDING)
    check_length(source, CONTROL)
    braces = re.sub(r"\\.", "", source)
    if braces.count("{") > braces.count("}"):
        raise InputError("The RTF file is truncated or damaged.")
    source = SECOND_BYTE.sub(_with_second_byte_escaped, source)
    # The library would add each link's address to the text, and drop the names that stand under ruby.
    source = RUBY_FIELD.sub("", LINK_FIELD.sub("", source))
    source = re.sub(r"\\(?:nest)?cell\b", r"\\tab", source)
    document = read_text(_text(source))
    page = "".join(re.findall(r"\\ansicpg\d+", source)[:1])
    for name, value in DETAIL.findall(source):
        if not getattr(document, name):
            setattr(document, name, one_line(_text(f"{{\\rtf1{page} {value}}}")))
    return document


def _escaped(characters: str) -> str:
    return "".join(f"\\'{ord(character):02x}" for character in characters)


def _with_second_byte_escaped(found: re.Match[str]) -> str:
    first, sign, letter = found.groups("")
    return first + _escaped(sign or letter)


def _without_binary(data: bytes) -> bytes:
    pieces = []
    done = 0
    for found in re.finditer(rb"\\bin(\d{1,9}) ?", data):
        if found.start() >= done:
            pieces.append(data[done : found.start()])
            done = found.end() + int(found[1])
    return b"".join([*pieces, data[done:]])


def _text(source: str) -> str:
    try:
        text: str = rtf_to_text(source)  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError):
        raise InputError("The RTF file is truncated or damaged.") from None
    # A character outside the BMP comes as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
