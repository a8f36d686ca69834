"""A book's text as it stands at one time, with what it was made from."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import ConfigDict, TypeAdapter

from ..base import limits
from ..base.book import Book, Chapter, Ruby, Volume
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


def extended(edition: Edition, more: Edition, start: int = 0) -> Edition:
    """With the other's text from `start` on, as further chapters of its last part."""
    shift = len(edition.text) + len(GAP) - start
    text = edition.text + GAP + more.text[start:]
    limits.check_book(len(text))
    before = edition.book.chapters
    after = [replace(chapter, start=chapter.start + shift) for chapter in more.book.chapters if chapter.start >= start]
    if before and not any(chapter.part for chapter in more.book.chapters):
        after = [replace(chapter, part=before[-1].part) for chapter in after]
    ruby = _shifted_ruby([reading for reading in more.ruby if reading.start >= start], shift)
    book = replace(edition.book, length=len(text), chapters=(*before, *after), encoding="")
    return Edition(book, text, (*edition.ruby, *ruby))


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
