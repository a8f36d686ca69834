"""A book and places in it. Every offset counts code points in the book's clean text."""

import re
from bisect import bisect_right
from dataclasses import asdict, dataclass, field, replace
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
UNPUBLISHED = ("owner", "private", "former_ends")


class Ruby(NamedTuple):
    start: int
    end: int
    reading: str


@dataclass(frozen=True)
class Instalment:
    """Text that came at one time. A model's windows are planned within it, so later text changes none of them."""

    start: int
    end: int
    sentences: list[int]  # these two count from its start, in the text as it first came
    chapters: list[int]
    first_text: str = ""  # empty unless it has been revised


@dataclass(frozen=True)
class Cuts:
    """Where a text is cut for a model. They last as long as the text, so that better rules cost no request."""

    sentences: list[int]  # starts, between which a request's window may end
    chapters: list[int]
    chunks: list[Range]  # each has one vector
    instalments: list[Instalment] = field(default_factory=list)  # none if the whole text is one

    def instalments_in(self, text: str) -> list[Instalment]:
        return self.instalments or [Instalment(0, len(text), self.sentences, self.chapters)]


@dataclass(frozen=True)
class Chapter:
    title: str
    start: int
    part: str = ""  # the label of the larger division, which tells one chapter 一 from another

    @property
    def label(self) -> str:
        return f"{self.part} {self.title}".strip()


@dataclass(frozen=True)
class Volume:
    id: str  # that it has as a book of its own
    title: str  # with which the part of each of its chapters begins
    start: int
    end: int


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
    volumes: tuple[Volume, ...] = ()  # none unless it was joined from several
    former_ends: tuple[int, ...] = ()  # where it ended before each update that added to it

    @property
    def full_title(self) -> str:
        """Volumes often differ only in their subtitles."""
        return f"{self.title} {self.subtitle}".strip()

    def chapter_at(self, position: int) -> Chapter | None:
        index = bisect_right(self.chapters, position, key=lambda chapter: chapter.start)
        return self.chapters[index - 1] if index else None

    def chapter_label(self, position: int) -> str:
        chapter = self.chapter_at(position)
        return chapter.label if chapter else ""

    def volume_title(self, position: int) -> str:
        index = bisect_right(self.volumes, position, key=lambda volume: volume.start)
        return self.volumes[index - 1].title if index else ""

    def within_volume(self, chapter: Chapter) -> Chapter:
        return replace(chapter, part=chapter.part.removeprefix(self.volume_title(chapter.start)).strip())

    @property
    def inner_chapters(self) -> list[Chapter]:
        """Without the headings of parts and volumes."""
        parts = {chapter.part for chapter in self.chapters}
        return [chapter for chapter in self.chapters if chapter.label not in parts]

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
        begun = tuple(replace(one, end=min(one.end, until)) for one in self.volumes if one.start < until)
        passed = tuple(end for end in self.former_ends if end < until)
        return replace(self, length=until, chapters=known, volumes=begun, former_ends=passed)

    def withheld(self, until: int) -> "Book":
        """With its whole length and where each chapter starts. Of an unread heading, only its number is kept.

        The titles of volumes stay, since each stood in the library before they were joined.
        """
        known = self.cut(until).chapters
        parts = {name for chapter in known for name in (chapter.part, chapter.label)}

        def unread(chapter: Chapter) -> Chapter:
            volume = self.volume_title(chapter.start)
            if chapter.label == volume:
                return chapter
            numbered_part = f"{volume} {_number_in(self.within_volume(chapter).part)}".strip()
            part = chapter.part if chapter.part in parts else numbered_part
            return Chapter(_number_in(chapter.title), chapter.start, part)

        return replace(self, chapters=(*known, *map(unread, self.chapters[len(known) :])))

    def to_json(self) -> dict[str, Any]:
        details = asdict(self)
        lists = {name: list(details[name]) for name in ("chapters", "volumes")}
        return {name: value for name, value in details.items() if name not in UNPUBLISHED} | lists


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
