"""Where the words of one text stand in another."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from .book import Range


class Match(NamedTuple):
    """The same words in both texts, but for a letter here and there."""

    old: int
    new: int
    length: int

    @property
    def old_end(self) -> int:
        return self.old + self.length

    @property
    def new_end(self) -> int:
        return self.new + self.length


@dataclass(frozen=True)
class OffsetMap:
    matches: tuple[Match, ...]  # in the order of both texts
    origin: int = 0  # where the old text begins in the new

    @classmethod
    def shifted(cls, old: Range, to: int) -> "OffsetMap":
        return cls((Match(old[0], to, old[1] - old[0]),), to)

    @property
    def matched(self) -> int:
        return sum(match.length for match in self.matches)

    def reversed(self) -> "OffsetMap":
        return OffsetMap(tuple(Match(match.new, match.old, match.length) for match in self.matches))

    def start(self, position: int) -> int:
        """Before the word that followed this position, or the next one that is left."""
        at = bisect_right(self.matches, position, key=lambda match: match.old_end)
        if at == len(self.matches):
            return self.end(position)
        match = self.matches[at]
        return match.new + max(position - match.old, 0)

    def end(self, position: int) -> int:
        """After the word that came before this position, or the last one that is left. No new text is passed."""
        at = bisect_left(self.matches, position, key=lambda match: match.old)
        if not at:
            return self.origin
        match = self.matches[at - 1]
        return match.new + min(position - match.old, match.length)

    def span(self, start: int, end: int) -> Range:
        """Empty if its words are gone."""
        new_end = self.end(end)
        return min(self.start(start), new_end), new_end
