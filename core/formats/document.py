"""What every format is read into, and how that becomes one clean text."""

import re
import unicodedata
from dataclasses import dataclass, field

from ..base import limits
from ..base.book import Chapter, Ruby
from ..base.errors import InputError, Message
from .omissions import Kind, Omissions, letters

CJK = r"\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
NO_BREAK_SPACES = "\u00a0\u2007\u2009\u200a\u202f"  # and the thin ones, which nobody types either
AS_TYPED = str.maketrans(f"{NO_BREAK_SPACES}\u2010\u2011", "     --")
LINE_END = re.compile("\r+\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_IS_CJK = re.compile(f"[{CJK}]")
PART_LEVEL = 1  # of a heading. A part holds chapters.
CHAPTER_LEVEL = 2


@dataclass
class Line:
    text: str
    ruby: list[Ruby] = field(default_factory=list)
    heading: str = ""  # the title of the chapter that starts here
    level: int = CHAPTER_LEVEL
    anchors: tuple[str, ...] = ()  # the ids that a table of contents can point at


@dataclass
class Document:
    lines: list[Line]
    title: str = ""
    subtitle: str = ""
    author: str = ""
    translator: str = ""
    credits: str = ""
    encoding: str = ""
    omissions: Omissions = field(default_factory=Omissions)

    def leave_out(self, kind: Kind, lines: list[Line]) -> None:
        self.omissions.known[kind] += _letters(lines)

    def warnings(self) -> list[Message]:
        return self.omissions.warnings(_letters(self.lines))


@dataclass(frozen=True)
class Body:
    text: str
    chapters: tuple[Chapter, ...]
    ruby: tuple[Ruby, ...]


def _letters(lines: list[Line]) -> int:
    return letters("".join(line.text + "".join(ruby.reading for ruby in line.ruby) for line in lines))


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text).translate(AS_TYPED))


def one_line(text: str) -> str:
    return re.sub(r"[^\S\u3000]+", " ", clean(LINE_END.sub(" ", text))).strip()


def joint(before: str, after: str) -> str:
    """What stands between two halves of a wrapped line: a space, except in scripts that use none."""
    return "" if _IS_CJK.match(before[-1:]) or _IS_CJK.match(after[:1]) else " "


def assemble(lines: list[Line]) -> Body:
    texts: list[str] = []
    ruby: list[Ruby] = []
    headings: list[tuple[Line, int]] = []
    position = 0
    for line in lines:
        whole = clean(line.text)
        text = whole.rstrip()
        if not text and not (texts and texts[-1]):
            continue
        for start, end, reading in line.ruby:
            if len(whole) != len(line.text):
                start = len(clean(line.text[:start]))
                end = len(clean(line.text[:end]))
            end = min(end, len(text))
            if start < end:
                ruby.append(Ruby(position + start, position + end, clean(reading)))
        if line.heading and text:
            headings.append((line, position))
        texts.append(text)
        position += len(text) + 1
        limits.check_book(position - 1)
    whole = "\n".join(texts).rstrip()
    if not any(character.isalnum() for character in whole):
        raise InputError("The file holds no text: it is blank or has only pictures.")
    return Body(whole, _chapters(headings), tuple(ruby))


def _chapters(headings: list[tuple[Line, int]]) -> tuple[Chapter, ...]:
    top = min((line.level for line, _ in headings), default=0)
    chapters = []
    part = ""
    for line, start in headings:
        title = one_line(line.heading)
        chapters.append(Chapter(title, start, "" if line.level == top else part))
        if line.level == top:
            part = title
    return tuple(chapters)
