"""A book's phrases, and who each one is, while the rules work on them."""

from collections import Counter
from collections.abc import Iterator

from ...base.types import Range
from ..doc import Doc, Figure
from .mentions import Phrase


class Scene:
    def __init__(self, doc: Doc[Phrase]) -> None:
        self.doc, self.text, self.words, self.phrases = doc, doc.text, doc.tokens.words, doc.mentions
        self.narrator = doc.narrator
        self.acts = Counter(phrase.core for phrase in self.phrases if phrase.acts)
        self._ending_at = {phrase.after: phrase for phrase in self.phrases}
        self._starts: dict[Phrase, int] = {}

    def person(self, phrase: Phrase) -> Figure | None:
        return phrase.figure if phrase.figure and phrase.figure.type == "character" else None

    def named(self, phrase: Phrase) -> Figure | None:
        figure = self.person(phrase)
        return figure if figure and figure.named else None

    def owner_of(self, phrase: Phrase) -> Phrase | None:
        """The A of AのB."""
        return self._ending_at.get(phrase.first - 1) if self.words[phrase.first - 1].surface == "の" else None

    def extend(self, phrase: Phrase, owner: Phrase) -> None:
        """Makes the whole of AのB one of B's names."""
        self._starts[phrase] = owner.start

    def sentence(self, phrase: Phrase) -> Range:
        return self.doc.sentence_at(phrase.start)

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

    def settle_forms(self) -> None:
        """Gives each mention the words by which the graph will know it."""
        for phrase in self.phrases:
            if phrase.figure:
                form = phrase.core if phrase.core == phrase.figure.formal else phrase.form  # a label needs no 君
                start = self._starts.get(phrase, phrase.start)
                phrase.start, phrase.form = start, self.text[start : phrase.start + len(form)]
