"""A book's text as it stands at one time, with what it was made from."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import ConfigDict, TypeAdapter

from ..base import limits
from ..base.book import Book, Chapter, Range, Ruby, Volume
from ..base.digests import file_digest
from ..base.errors import InputError
from ..books.deriving import Draft
from ..books.versions import parser_version
from ..store import codec
from ..store.protocols import BookStore, Entry, Part, Stamp
from .series_titles import volume_titles

GAP = "\n\n"  # between two volumes or episodes


@dataclass(frozen=True)
class SourceFile:
    name: str
    data: bytes
    reads_as: str
    parser: str  # the version that read it


@dataclass(frozen=True)
class Edition:
    book: Book
    text: str
    ruby: tuple[Ruby, ...]
    file: SourceFile | None = None  # if one file gives the whole text
    volumes: tuple["Edition", ...] = ()  # as books of their own

    @property
    def pieces(self) -> tuple["Edition", ...]:
        """Its volumes, or itself."""
        return self.volumes or (self,)


EDITIONS = TypeAdapter(tuple[Edition, ...], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


def dump_editions(editions: Sequence[Edition]) -> bytes:
    return zlib.compress(EDITIONS.dump_json(tuple(editions)), 1)


def stored_editions(store: BookStore, book: str, name: Part) -> tuple[Edition, ...]:
    return EDITIONS.validate_json(zlib.decompress(store.part(book, name))) if name in store.part_names(book) else ()


def edition_of(draft: Draft) -> Edition:
    file = SourceFile(draft.name, draft.original, draft.reads_as, parser_version())
    return Edition(draft.book, draft.body.text, draft.body.ruby, file)


def stored_edition(store: BookStore, entry: Entry) -> Edition:
    book = entry.book.id
    file = None
    if {"origin", "original"} <= set(store.part_names(book)):
        name = json.loads(store.part(book, "origin"))["name"]
        file = SourceFile(name, store.part(book, "original"), entry.stamp.reads_as, entry.stamp.parser)
    ruby = tuple(codec.load_ruby(store.part(book, "ruby")))
    return Edition(entry.book, store.part(book, "text").decode(), ruby, file, stored_editions(store, book, "volumes"))


def source_parts(edition: Edition) -> dict[Part, bytes]:
    """What `stored_edition` reads, apart from the ruby, which is stored with what is derived."""
    parts: dict[Part, bytes] = {"text": edition.text.encode()}
    if edition.file:
        parts |= {"original": edition.file.data, "origin": json.dumps({"name": edition.file.name}).encode()}
    if edition.volumes:
        parts["volumes"] = dump_editions(edition.volumes)
    return parts


def source_stamp(edition: Edition) -> Stamp:
    file = edition.file
    return Stamp(file_digest(file.data), file.parser, file.reads_as) if file else Stamp(parser=parser_version())


def with_text_of(book: Book, other: Edition) -> Edition:
    """The other edition, under this book's id, title, author and owner."""
    details = other.book
    return replace(
        other,
        book=replace(
            book,
            length=details.length,
            chapters=details.chapters,
            volumes=details.volumes,
            encoding=details.encoding,
            credits=details.credits or book.credits,
        ),
    )


def spliced(edition: Edition, stretch: Range, more: Edition, start: int = 0) -> Edition:
    """With the other's text from `start` on in the place of a stretch, which may be empty. It stays in that part."""
    before = edition.text[: stretch[0]].rstrip()
    after = edition.text[stretch[1] :].lstrip("\n")
    added = more.text[start:].lstrip("\n")
    text = GAP.join(filter(None, [before, added, after]))
    limits.check_book(len(text))
    added_at = len(before) + len(GAP) * bool(before)
    pieces = [
        (edition, (0, len(before)), 0),
        (more, (len(more.text) - len(added), len(more.text)), added_at),
        (edition, (len(edition.text) - len(after), len(edition.text)), len(text) - len(after)),
    ]
    has_own_parts = any(chapter.part for chapter in more.book.chapters)
    chapters: list[Chapter] = []
    ruby: list[Ruby] = []
    for source, (first, last), to in pieces:
        part = chapters[-1].part if chapters and source is more and not has_own_parts else ""
        inside = (chapter for chapter in source.book.chapters if first <= chapter.start < last)
        chapters += [Chapter(one.title, one.start - first + to, one.part or part) for one in inside]
        ruby += _shifted_ruby([reading for reading in source.ruby if first <= reading.start < last], to - first)
    return Edition(replace(edition.book, length=len(text), chapters=tuple(chapters), encoding=""), text, tuple(ruby))


def joined(book: Book, volumes: Sequence[Edition]) -> Edition:
    """The volumes as one text, under this book's id, title, author and owner."""
    if len({volume.book.language for volume in volumes}) > 1:
        raise InputError("Volumes in different languages cannot be one book.")
    places = []
    chapters: list[Chapter] = []
    ruby: list[Ruby] = []
    start = 0
    for volume, title in zip(volumes, volume_titles([volume.book for volume in volumes]), strict=True):
        places.append(Volume(volume.book.id, title, start, start + len(volume.text)))
        if not volume.book.chapter_at(0):
            chapters.append(Chapter(title, start))
        chapters += [Chapter(c.title, start + c.start, f"{title} {c.part}".strip()) for c in volume.book.chapters]
        ruby += _shifted_ruby(volume.ruby, start)
        start += len(volume.text) + len(GAP)
    limits.check_book(places[-1].end)
    whole = replace(
        book,
        length=places[-1].end,
        chapters=tuple(chapters),
        volumes=tuple(places),
        subtitle="",
        credits=GAP.join(dict.fromkeys(filter(None, (volume.book.credits for volume in volumes)))),
        encoding="",
    )
    return Edition(whole, GAP.join(volume.text for volume in volumes), tuple(ruby), volumes=tuple(volumes))


def _shifted_ruby(ruby: Sequence[Ruby], shift: int) -> list[Ruby]:
    return [Ruby(start + shift, end + shift, reading) for start, end, reading in ruby]
