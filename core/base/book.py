"""A book and places in it. Every offset counts code points in the book's clean text."""

import re
from bisect import bisect_right
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

Range = tuple[int, int]
LONG_CHAPTER = 12_000
KANJI_NUMBER = "[0-9０-９〇一二三四五六七八九十百千]+"
SPELT_NUMBER = r"[0-9]+|[IVXLC]+|(?i:one|two|three|four|five|six|seven|eight|nine|ten)"
HEADING_NUMBER = re.compile(
    rf"(?:(?i:chapter|part|book|volume) (?:{SPELT_NUMBER})|[0-9]+|[IVXLC]+(?=[.:]|$)|[上中下前後][編篇巻]?"
    rf"|(?:第|その)?{KANJI_NUMBER}(?:[章話回部編篇巻]|の{KANJI_NUMBER})?)(?=[\s.:．、]|$)"
)
STOPS = 10  # in a book without chapters


class Ruby(NamedTuple):
    start: int
    end: int
    reading: str


@dataclass(frozen=True)
class Cuts:
    """Where a text is cut for a model. They last as long as the text, so that better rules cost no request."""

    sentences: list[int]  # starts, between which a request's window may end
    chapters: list[int]
    chunks: list[Range]  # each has one vector


@dataclass(frozen=True)
class Chapter:
    title: str
    start: int
    part: str = ""  # the larger division, which tells one chapter 一 from another

    @property
    def label(self) -> str:
        return f"{self.part} {self.title}".strip()


@dataclass(frozen=True)
class Book:
    id: str
    title: str
    author: str
    language: str
    length: int
    chapters: tuple[Chapter, ...]
    source: str
    subtitle: str = ""
    translator: str = ""
    credits: str = ""
    encoding: str = ""  # empty for formats that carry their own
    owner: str = ""  # who added it, on a shared server
    private: bool = False

    def chapter_at(self, position: int) -> Chapter | None:
        index = bisect_right(self.chapters, position, key=lambda chapter: chapter.start)
        return self.chapters[index - 1] if index else None

    def chapter_label(self, position: int) -> str:
        chapter = self.chapter_at(position)
        return chapter.label if chapter else ""

    @property
    def stops(self) -> list[int]:
        """Where a reader may pause: after each chapter, and about every tenth of the book within a long one."""
        step = max(self.length // STOPS, LONG_CHAPTER if len(self.chapters) > 2 else 1)
        edges = [0, *(chapter.start for chapter in self.chapters[1:]), self.length]
        parts = [(start, end, max(round((end - start) / step), 1)) for start, end in pairwise(edges)]
        return [start + (end - start) * at // count for start, end, count in parts for at in range(1, count + 1)]

    def cut(self, until: int) -> "Book":
        """The book as known to someone who has read this far. A half-read heading is not known."""
        if until >= self.length:
            return self
        known = tuple(c for c in self.chapters if c.start + max(len(c.title), 1) <= until)
        return replace(self, length=until, chapters=known)

    def withheld(self, until: int) -> "Book":
        """With its whole length and where each chapter starts. Of an unread heading, only its number is kept."""
        known = self.cut(until).chapters
        parts = {chapter.part or chapter.title for chapter in known}
        unread = [
            Chapter(_number_in(one.title), one.start, one.part if one.part in parts else _number_in(one.part))
            for one in self.chapters[len(known) :]
        ]
        return replace(self, chapters=(*known, *unread))

    def to_json(self) -> dict[str, Any]:
        details = {name: value for name, value in asdict(self).items() if name not in ("owner", "private")}
        return details | {"chapters": [asdict(chapter) for chapter in self.chapters]}


def _number_in(heading: str) -> str:
    found = HEADING_NUMBER.match(heading)
    return found[0] if found else ""


@dataclass(frozen=True)
class Span:
    book: str
    start: int
    end: int
    text: str

    def overlaps(self, other: "Span") -> bool:
        return self.book == other.book and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Passage(Span):
    score: float
