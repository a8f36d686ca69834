"""Zip files, which EPUB and .docx are too. Nothing is unpacked to disk."""

import io
import lzma
import posixpath
import re
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from functools import cached_property
from html.entities import name2codepoint
from urllib.parse import unquote

from lxml import etree

from ..base import limits
from ..base.errors import InputError

UTF8_FLAG = 0x800
ENCRYPTED_FLAG = 0x1
ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second is that of an empty one
AMPERSAND = re.compile(rb"&(?!#\w+;)(?:(\w+);)?")


def is_zip(data: bytes) -> bool:
    return data.startswith(ZIP_SIGNATURES)


class Archive:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError):
            raise _damaged() from None
        entries = self._zip.infolist()
        self.size = sum(entry.file_size for entry in entries)
        limits.check_archive(self.size, len(entries))
        self.members = {_name(entry): entry for entry in entries if not entry.is_dir()}

    def find(self, address: str, base: str = "") -> str | None:
        """The member that an address in another means, though its case, its escapes or its folder be wrong."""
        address = address.strip().replace("\\", "/")
        for spelling in (unquote(address), address, unquote(re.split("[?#]", address)[0])):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(base), spelling)).lstrip("/")
            if (name := unicodedata.normalize("NFC", name)) in self.members:
                return name
            alike = self._by_file_name.get(posixpath.basename(name).lower(), [])
            alike = [member for member in alike if member.lower().endswith(name.lower())] or alike
            if len(alike) == 1:
                return alike[0]
        return None

    @cached_property
    def _by_file_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for member in self.members:
            found.setdefault(posixpath.basename(member).lower(), []).append(member)
        return found

    def read(self, name: str) -> bytes:
        entry = self.members.get(unicodedata.normalize("NFC", name))
        if entry is None:
            raise InputError("The file is incomplete: its part {name} is missing.", name=name)
        if entry.flag_bits & ENCRYPTED_FLAG:
            raise InputError("The file is protected by a password.")
        limits.check_file(entry.file_size)
        try:
            return self._zip.read(entry)
        except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError):
            raise _damaged() from None

    def xml(self, name: str, forgiving: bool = False) -> etree._Element:
        """Forgiving may skip what is broken, so it is not for the text of a book."""
        data = self.read(name).lstrip()
        parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=forgiving)
        with suppress(etree.XMLSyntaxError):
            root: etree._Element | None = etree.fromstring(AMPERSAND.sub(_escaped, data) if forgiving else data, parser)
            if root is not None:
                return root
        raise InputError("The file is damaged: its part {name} cannot be read.", name=name)


def _escaped(found: re.Match[bytes]) -> bytes:
    """A bare ampersand, or one of HTML's names, which XML does not know."""
    name = (found[1] or b"").decode()
    code = ord("'") if name == "apos" else name2codepoint.get(name)
    return b"&#%d;" % code if code else b"&amp;" + found[0][1:]


def _damaged() -> InputError:
    return InputError("The archive is truncated or damaged.")


def _name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & UTF8_FLAG:
        # Unflagged names are read as CP437, but are really UTF-8 or, from Japanese Windows, CP932.
        for encoding in ("utf-8", "cp932"):
            try:
                name = name.encode("cp437").decode(encoding)
                break
            except UnicodeError:
                continue
    return unicodedata.normalize("NFC", name).replace("\\", "/")
