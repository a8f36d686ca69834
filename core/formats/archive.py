"""Zip files, which EPUB and .docx are too. Nothing is unpacked to disk."""

import io
import unicodedata
import zipfile
import zlib

from lxml import etree

from ..base import limits
from ..base.errors import InputError

UTF8_FLAG, ENCRYPTED_FLAG = 0x800, 0x1


class Archive:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise _damaged() from None
        entries = self._zip.infolist()
        self.size = sum(entry.file_size for entry in entries)
        limits.check_archive(self.size, len(entries))
        self.members = {_name(entry): entry for entry in entries if not entry.is_dir()}

    def read(self, name: str) -> bytes:
        entry = self.members.get(unicodedata.normalize("NFC", name))
        if entry is None:
            raise InputError("The file is incomplete: its part {name} is missing.", name=name)
        if entry.flag_bits & ENCRYPTED_FLAG:
            raise InputError("The file is protected by a password.")
        limits.check_file(entry.file_size)
        try:
            return self._zip.read(entry)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
            raise _damaged() from None

    def xml(self, name: str) -> etree._Element:
        try:
            return etree.fromstring(self.read(name).lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
        except etree.XMLSyntaxError:
            raise InputError("The file is damaged: its part {name} cannot be read.", name=name) from None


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
    return unicodedata.normalize("NFC", name)
