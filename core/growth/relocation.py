"""Where the words of the old books stand in the new ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..base.book import Range
from ..base.offset_map import OffsetMap
from .editions import Edition

# In characters. Each download may end with the same words, and its new text then comes before them.
LONGEST_AFTERWORD = 3000
LONGEST_LAST_LINE = 30  # “To be continued”
SHORTEST_PASSAGE = 200
AFTERWORD_SHARE = 0.3  # of the old text, at most


@dataclass(frozen=True)
class Move:
    """A stretch of an old book, and the new book that it goes to."""

    old: Edition
    new: Edition
    stretch: Range
    offsets: OffsetMap
    news: int  # where text that nobody has read begins in the new book, or its length

    def reach(self, position: int) -> int:
        """How far someone has read in the new book, who had read this far in the old."""
        return min(self.offsets.end(position), self.news)

    def span(self, start: int, end: int) -> Range:
        return self.offsets.span(start, end) if start < end else (self.reach(end), self.reach(end))

    def window(self, start: int, end: int) -> Range:
        """A stretch that a model has read, which takes in none of the news."""
        return min(self.offsets.start(start), self.reach(end)), self.reach(end)

    def keeps_words(self, start: int, end: int) -> bool:
        return self.old.text[start:end] == self.new.text[slice(*self.span(start, end))]


def shifted(old: Edition, stretch: Range, new: Edition, to: int) -> Move:
    return Move(old, new, stretch, OffsetMap.shifted(stretch, to), len(new.text))


class Relocation:
    def __init__(self, moves: Sequence[Move]) -> None:
        self.moves = moves  # in the order of the texts
        self.old = {move.old.book.id: move.old for move in moves}
        self.new = {move.new.book.id: move.new for move in moves}

    def out_of(self, book: str) -> list[Move]:
        return [move for move in self.moves if move.old.book.id == book]

    def into(self, book: str) -> list[Move]:
        return [move for move in self.moves if move.new.book.id == book]

    def at(self, book: str, position: int) -> Move:
        first, *others = self.out_of(book)
        return next((move for move in reversed(others) if move.stretch[0] <= position), first)


def start_of_news(offsets: OffsetMap, old: Edition, new: Edition) -> int:
    """Where the new text goes on from the old one's end, or its length if it does not."""
    if not offsets.matches:
        return 0
    news = offsets.matches[-1].new_end
    old_chapters = {offsets.start(chapter.start) for chapter in old.book.chapters}
    new_chapters = [chapter.start for chapter in new.book.chapters if chapter.start not in old_chapters]
    longest = min(LONGEST_AFTERWORD, AFTERWORD_SHARE * len(old.text))
    following = 0  # of the old text, after the gap in hand
    for after, before in zip(reversed(offsets.matches), reversed(offsets.matches[:-1]), strict=False):
        following += after.length
        if following > longest:
            break
        added = (after.new - before.new_end) - (after.old - before.old_end)
        has_a_chapter = added > LONGEST_LAST_LINE and any(before.new_end <= at < after.new for at in new_chapters)
        is_a_passage = added > max(following, LONGEST_LAST_LINE if following <= LONGEST_LAST_LINE else SHORTEST_PASSAGE)
        if has_a_chapter or is_a_passage:
            news = before.new_end
    has_news = any(character.isalnum() for character in new.text[news:])
    return news if has_news else len(new.text)
