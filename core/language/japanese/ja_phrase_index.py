"""A book's phrases, and who each one is, while the rules work on them."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from ...base.book import Range
from ..doc import Doc, Figure
from .ja_mentions import Phrase

FOLLOWING = 10  # characters after a phrase, which hold its particle and its verb


class PhraseIndex:
    def __init__(self, doc: Doc[Phrase]) -> None:
        self.doc = doc
        self.text = doc.text
        self.words = doc.tokens.words
        self.phrases = doc.mentions
        self.acts = Counter(phrase.core for phrase in self.phrases if phrase.acts)
        self._ending_at = {phrase.after: phrase for phrase in self.phrases}

    @cached_property
    def hero(self) -> Figure | None:
        """Someone who is named twice as often as anyone else."""
        counts = Counter(filter(None, map(self.named, self.phrases))).most_common(2)
        return counts[0][0] if counts and counts[0][1] >= 2 * sum(count for _, count in counts[1:]) else None

    def named(self, phrase: Phrase) -> Figure | None:
        figure = phrase.person
        return figure if figure and figure.named else None

    def owner_of(self, phrase: Phrase) -> Phrase | None:
        """The A of AのB, and of the older AがBは."""
        older = self.words[phrase.first - 1].surface == "が" and phrase.mark == "は"
        return self._ending_at.get(phrase.first - 1) if phrase.owned or older else None

    def extend(self, phrase: Phrase, owner: Phrase) -> None:
        """The whole of AのB becomes one of B's names, once the rules that read the words are done."""
        phrase.named_from = owner.start

    def sentence(self, phrase: Phrase) -> Range:
        return self.doc.sentence_at(phrase.start)

    def between(self, left: Phrase, right: Phrase) -> str:
        return self.text[left.end : right.start]

    def following(self, phrase: Phrase, size: int = FOLLOWING) -> str:
        return self.text[phrase.end : phrase.end + size]

    def before(self, at: int, characters: int) -> Iterator[Phrase]:
        """The phrases that precede phrase number `at`, nearest first."""
        for earlier in range(at - 1, -1, -1):
            if self.phrases[at].start - self.phrases[earlier].start > characters:
                return
            yield self.phrases[earlier]
