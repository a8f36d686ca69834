"""Taking the books out of a plain zip, and out of the zips in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..base import limits
from ..base.errors import InputError
from .archive import Archive, is_zip
from .file_names import suffix_of
from .format_table import readable_suffixes, zipped_format
from .unsupported_formats import ADVICE, refuse_unsupported

DEEPEST_ARCHIVE = 2
HIDDEN_MEMBER = re.compile(r"(^|/)(__MACOSX/|\.[^./])")
Unpacked = tuple[str, bytes | InputError]


@dataclass
class _Allowance:
    """Archives within archives share one."""

    size: int = 0
    members: int = 0

    def spend(self, archive: Archive) -> None:
        self.size += archive.size
        self.members += len(archive.members)
        limits.check_archive(self.size, self.members)


def unpack(data: bytes, name: str) -> Iterator[Unpacked]:
    """The books in a file, by name: the file itself, or the members of a plain zip."""
    limits.check_file(len(data))
    yield from _unpack(data, name, 0, _Allowance())


def _unpack(data: bytes, name: str, depth: int, allowance: _Allowance) -> Iterator[Unpacked]:
    archive = Archive(data) if is_zip(data) else None
    if archive:
        allowance.spend(archive)
    if archive is None or zipped_format(archive):
        yield name, data
        return
    refuse_unsupported(data, suffix_of(name))
    books = _books_in(archive)
    if not books or depth >= DEEPEST_ARCHIVE:
        raise InputError("The archive holds no book in a format that Yomitoki reads.")
    for member in books:
        try:
            yield from _unpack(archive.read(member), member, depth + 1, allowance)
        except InputError as error:
            yield member, error


def _books_in(archive: Archive) -> list[str]:
    """Those in unsupported formats too, so that each gets its advice."""
    suffixes = {*readable_suffixes(), *ADVICE}
    return [name for name in sorted(archive.members) if suffix_of(name) in suffixes and not HIDDEN_MEMBER.search(name)]
