"""A book's phrases, and who each one is, while the rules work on them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from ...base.types import Range
from ..cast import Figure
from ..words import Tokens
from .people import Candidate
from .phrases import Phrase


class Scene:
    def __init__(self, text: str, tokens: Tokens, sentences: list[Range], phrases: list[Phrase]) -> None:
        self.text, self.words, self.sentences, self.phrases = text, tokens.words, sentences, phrases
        self.sentence_starts = [start for start, _ in sentences]
        self.narrator: Figure | None = None
        self.who: dict[int, Figure] = {}  # by a phrase's start
        self.roles: set[Figure] = set()  # those who have no name
        self.acts = Counter(phrase.core for phrase in phrases if phrase.acts)
        self._ending_at = {phrase.after: phrase for phrase in phrases}
        self._starts: dict[int, int] = {}

    def cast(self, figure: Figure, candidates: list[Candidate]) -> None:
        self.who |= {phrase.start: figure for candidate in candidates for phrase in candidate.phrases}
        if all(candidate.is_role or (candidate.is_animal and not candidate.is_tagged_name) for candidate in candidates):
            self.roles.add(figure)

    def person(self, phrase: Phrase) -> Figure | None:
        figure = self.who.get(phrase.start)
        return figure if figure and figure.type == "character" else None

    def named(self, phrase: Phrase) -> Figure | None:
        figure = self.person(phrase)
        return None if figure in self.roles else figure

    def owner_of(self, phrase: Phrase) -> Phrase | None:
        """The A of AのB."""
        return self._ending_at.get(phrase.first - 1) if self.words[phrase.first - 1].surface == "の" else None

    def extend(self, phrase: Phrase, owner: Phrase) -> None:
        """Makes the whole of AのB one of B's names."""
        self._starts[phrase.start] = owner.start

    def sentence(self, phrase: Phrase) -> Range:
        return self.sentences[bisect_right(self.sentence_starts, phrase.start) - 1]

    def between(self, left: Phrase, right: Phrase) -> str:
        return self.text[left.start + len(left.form) : right.start]

    def following(self, phrase: Phrase, size: int = 10) -> str:
        end = phrase.start + len(phrase.form)
        return self.text[end : end + size]

    def before(self, at: int, characters: int) -> Iterator[Phrase]:
        """The phrases that precede phrase number `at`, nearest first."""
        for earlier in range(at - 1, -1, -1):
            if self.phrases[at].start - self.phrases[earlier].start > characters:
                return
            yield self.phrases[earlier]

    def figures(self) -> list[Figure]:
        for phrase in self.phrases:
            if figure := self.who.get(phrase.start):
                start = self._starts.get(phrase.start, phrase.start)
                form = phrase.core if phrase.core == figure.formal else phrase.form  # a label needs no 君
                figure.add(self.text[start : phrase.start + len(form)], start)
        return list(dict.fromkeys(self.who.values()))
