"""What a file shows and its book lacks. Readers say what they leave out, and a count finds what they did not say."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from ..base.errors import Message, say

Kind = Literal["front matter", "notes", "asides", "furniture", "hidden"]
NAMES: dict[Kind, Message] = {
    "front matter": say("front matter, credits and licence"),
    "notes": say("notes and their marks"),
    "asides": say("the author's asides"),
    "furniture": say("page numbers, line numbers and running heads"),
    "hidden": say("hidden or deleted text"),
}
NOT_A_LETTER = re.compile(r"[\W_]+")
# The count of what is visible is rough, so a small difference means nothing.
SLACK_LETTERS = 20
SLACK_SHARE = 0.002
NAMED_PAGES = 5


def letters(text: str) -> int:
    return len(NOT_A_LETTER.sub("", text))


@dataclass
class Omissions:
    visible: int = 0  # the letters of the source, counted without the reader that is being checked
    known: Counter[Kind] = field(default_factory=Counter)
    missing: list[str] = field(default_factory=list)  # pages that the file lists and does not hold

    def add(self, kind: Kind, *texts: str) -> None:
        self.known[kind] += sum(map(letters, texts))

    def include(self, other: "Omissions") -> None:
        self.visible += other.visible
        self.known += other.known

    def left_out(self) -> list[Message]:
        return [
            say("Left out: {what} ({count} characters).", what=name, count=f"{self.known[kind]:,}")
            for kind, name in NAMES.items()
            if self.known[kind]
        ]

    def warnings(self, kept: int) -> list[Message]:
        found = []
        lost = self.visible - kept - self.known.total()
        if self.missing:
            names = ", ".join(self.missing[:NAMED_PAGES]) + (", …" if self.missing[NAMED_PAGES:] else "")
            found.append(say("Some pages of the file are missing or have no text: {names}", names=names))
        if lost > SLACK_LETTERS + SLACK_SHARE * self.visible:
            found.append(
                say(
                    "About {count} of the file's {total} characters could not be read. Compare the book with the file.",
                    count=f"{lost:,}",
                    total=f"{self.visible:,}",
                )
            )
        return found
