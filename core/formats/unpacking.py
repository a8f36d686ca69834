"""Taking the books out of a plain zip, and out of the zips in it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ..base import limits
from ..base.errors import InputError
from .archive import Archive, is_zip
from .episode_names import numbered_runs
from .episodes import are_one_story, is_serial, pack_serial
from .file_names import suffix_of
from .format_table import readable_suffixes, zipped_format
from .unsupported_formats import ADVICE, refuse_unsupported

DEEPEST_ARCHIVE = 2
HIDDEN_MEMBER = re.compile(r"(^|/)(__MACOSX/|\.[^./])")
EPISODE_SUFFIXES = set(readable_suffixes()) - {".zip", ".epub"}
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
    """The books in a file, by name: the file itself, or the members of a plain zip, whose episodes are one."""
    limits.check_file(len(data))
    yield from _unpack(data, name, 0, _Allowance())


def _unpack(data: bytes, name: str, depth: int, allowance: _Allowance) -> Iterator[Unpacked]:
    archive = Archive(data) if is_zip(data) else None
    if archive:
        allowance.spend(archive)
    if archive is None or is_serial(data) or zipped_format(archive):
        yield name, data
        return
    refuse_unsupported(data, suffix_of(name))
    books = _books_in(archive)
    if not books or depth >= DEEPEST_ARCHIVE:
        raise InputError("The archive holds no book in a format that Yomitoki reads.")
    for run in numbered_runs([member for member in books if suffix_of(member) in EPISODE_SUFFIXES]):
        if serial := _as_serial(archive, run, allowance):
            books = sorted(set(books) - set(run))
            yield name, serial
    for member in books:
        try:
            yield from _unpack(archive.read(member), member, depth + 1, allowance)
        except InputError as error:
            yield member, error


def _as_serial(archive: Archive, run: list[str], allowance: _Allowance) -> bytes | None:
    """If one of them cannot be unpacked, each is reported on its own."""
    with suppress(InputError):
        files = {member: archive.read(member) for member in run}
        for data in filter(is_zip, files.values()):
            allowance.spend(Archive(data))
        if are_one_story(files):
            return pack_serial(files)
    return None


def _books_in(archive: Archive) -> list[str]:
    """Those in unsupported formats too, so that each gets its advice."""
    suffixes = {*readable_suffixes(), *ADVICE}
    return [name for name in sorted(archive.members) if suffix_of(name) in suffixes and not HIDDEN_MEMBER.search(name)]
