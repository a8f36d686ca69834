"""Where each person is named, for asking whether two names keep company or take turns."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from ..doc import Doc, Figure, Mention

TOGETHER = 0.06  # of the rarer name's sentences; one person's two names share fewer


class Presence:
    def __init__(self, doc: Doc[Any]) -> None:
        self.doc = doc
        self.named: list[tuple[Mention, Figure]] = [(m, m.figure) for m in doc.mentions if m.person]
        self.starts = [mention.start for mention, _ in self.named]
        self.of: dict[Figure, list[Mention]] = defaultdict(list)
        for mention, figure in self.named:
            self.of[figure].append(mention)
        self.spoken = Counter(figure for mention, figure in self.named if mention.spoken)
        self._sentences: dict[Figure, set[tuple[int, bool]]] = {}

    def between(self, start: int, end: int) -> list[tuple[Mention, Figure]]:
        return self.named[bisect_left(self.starts, start) : bisect_left(self.starts, end)]

    def around(self, figure: Figure, reach: int) -> Counter[Figure]:
        """For each other person, how many of this one's mentions have them within reach."""
        near = (dict.fromkeys(f for _, f in self.between(m.start - reach, m.end + reach)) for m in self.of[figure])
        return Counter(other for others in near for other in others if other is not figure)

    def leading(self, count: int) -> Iterator[Figure]:
        return iter(sorted(self.of, key=lambda figure: -len(self.of[figure]))[:count])

    def shared_sentences(self, figure: Figure, other: Figure) -> int:
        return len(self._sentences_of(figure) & self._sentences_of(other))

    def are_two(self, figure: Figure, other: Figure) -> bool:
        if {figure.sex, other.sex} == {"f", "m"}:
            return True
        fewer = min(len(self.of[figure]), len(self.of[other]))
        return self.shared_sentences(figure, other) > max(1, fewer * TOGETHER)

    def _sentences_of(self, figure: Figure) -> set[tuple[int, bool]]:
        """A speech and its tag are two voices, which may well call one person by two names."""
        if figure not in self._sentences:
            starts = self.doc.sentence_starts
            self._sentences[figure] = {(bisect_right(starts, m.start), m.spoken) for m in self.of[figure]}
        return self._sentences[figure]
