"""What a question is made of: the people it names, its keywords, quoted words and chapters, and the words left over."""

import re
import unicodedata
from dataclasses import dataclass

from ...base.book import Range
from ...base.kinship import Kin
from ...base.story_graph import Entity
from ...books.view import View
from ...graph.name_occurrences import occurrences
from ...language.definition import Language
from ...language.spelling_folds import fold
from ...language.wordings import QUOTED, Keyword, Wordings
from ...retrieval.name_linking import forms_of

SINGLE_QUOTED = re.compile(r"(?<!\w)['‘](\S.*?\S)['’](?!\w)")
LIGHT_TAGS = ("adverb", "suffix")
TAKEN = "\0"


@dataclass(frozen=True)
class Gist:
    keywords: frozenset[Keyword]
    names: tuple[str, ...]  # one for each person, in order
    kin: tuple[Kin, ...]
    quoted: tuple[str, ...]
    chapters: Range | None  # the numbers of the first and the last
    rest: tuple[str, ...]  # words with a meaning of their own
    phrase: str  # from the first of those to the last, as typed

    def has(self, *keywords: Keyword) -> bool:
        """Any of them."""
        return not self.keywords.isdisjoint(keywords)


def gist_of(question: str, language: Language, wordings: Wordings, view: View) -> Gist:
    return _GistReader(question, language, wordings, view).gist()


class _GistReader:
    """Each step blanks the words that it has understood. Folding keeps the length, so one offset serves both texts."""

    def __init__(self, question: str, language: Language, wordings: Wordings, view: View) -> None:
        self._typed = unicodedata.normalize("NFKC", question)
        self._open = fold(self._typed)
        self._language = language
        self._wordings = wordings
        self._view = view

    def gist(self) -> Gist:
        quoted = self._take_quoted()
        chapters = self._take_chapters()
        names = self._take_names()
        found = {word: list(pattern.finditer(self._open)) for word, pattern in self._wordings.keywords.items()}
        kin = self._take_kin([match.span() for matches in found.values() for match in matches])
        filler = list(self._wordings.filler.finditer(self._open))
        for match in (*filler, *(match for matches in found.values() for match in matches)):
            self._take(*match.span())
        rest = self._rest()
        return Gist(
            keywords=frozenset(word for word, matches in found.items() if matches),
            names=names,
            kin=kin,
            quoted=quoted,
            chapters=chapters,
            rest=tuple(self._typed[start:end] for start, end in rest),
            phrase=self._typed[rest[0][0] : rest[-1][1]] if rest else "",
        )

    def _take(self, start: int, end: int) -> None:
        self._open = self._open[:start] + TAKEN * (end - start) + self._open[end:]

    def _take_quoted(self) -> tuple[str, ...]:
        """A name in quotation marks is still a name."""
        quotes = list(QUOTED.finditer(self._typed)) or list(SINGLE_QUOTED.finditer(self._typed))
        known = forms_of(self._view)
        words = [quote for quote in quotes if getattr(known.get(fold(quote[1])), "type", "") != "character"]
        for quote in words:
            self._take(*quote.span())
        return tuple(quote[1] for quote in words if quote[1].strip())

    def _take_chapters(self) -> Range | None:
        for found in self._wordings.chapter_range.finditer(self._open):
            if first := self._language.number(found["first"]):
                last = self._language.number(found["last"] or "")
                self._take(found.start(), found.end() if last or not found["last"] else found.end("first"))
                return first, last or first
        return None

    def _take_names(self) -> tuple[str, ...]:
        found: list[tuple[Range, Entity]] = []
        keywords = [match.span() for one in self._wordings.keywords.values() for match in one.finditer(self._open)]
        for form, entity in forms_of(self._view).items():
            if entity.type == "character" and form in self._open:
                for start, end in list(occurrences(form, self._open)):
                    within_a_keyword = any(first <= start and end <= last for first, last in keywords)
                    if not within_a_keyword and self._is_a_name(start, end, entity):
                        found.append(((start, end), entity))
                        self._take(start, end)
        return tuple(self._typed[slice(*span)] for span in self._one_for_each(sorted(found, key=lambda one: one[0])))

    def _is_a_name(self, start: int, end: int, entity: Entity) -> bool:
        """Not “I”, “will” or “the girl” as anyone might use them, nor the kin word of “Ann's sister”."""
        typed = self._typed[start:end]
        folded = self._open[start:end]
        if self._wordings.kin_after.search(folded) or self._wordings.filler.fullmatch(folded):
            return False
        if self._wordings.bare_kin.fullmatch(folded):
            is_someones = self._wordings.kin_after.match(self._open, max(start - 1, 0)) is not None
            return TAKEN not in self._open and not is_someones and not self._language.script.spaced
        if typed in self._view.language.first_person or len(typed) == 1:
            return not typed.isascii() or (typed.isupper() and typed != "I")
        return not typed.islower() or any(word.terms for word in self._language.tokenize(typed).words)

    def _one_for_each(self, found: list[tuple[Range, Entity]]) -> list[Range]:
        """A given name and a surname side by side are one person, though the book may never put them so."""
        people: dict[str, Range] = {}
        previous_end = None
        for (start, end), entity in found:
            is_adjacent = previous_end is not None and not self._typed[previous_end:start].strip(" ・")
            if not is_adjacent or self._is_whose_in_a_yes_or_no(start, end):
                people.setdefault(entity.id, (start, end))
            previous_end = end
        return list(people.values())

    def _is_whose_in_a_yes_or_no(self, start: int, end: int) -> bool:
        """As Tom is in “Is Ann Tom's wife?”."""
        is_open = any(self._wordings.keywords[word].search(self._open, 0, start) for word in ("who", "what", "where"))
        return not is_open and bool(self._wordings.kin_after.match(self._open, end))

    def _take_kin(self, keywords: list[Range]) -> tuple[Kin, ...]:
        kin = []
        for found in list(self._wordings.bare_kin.finditer(self._open)):
            start, end = found.span(1)
            is_in_a_keyword = any(first <= start and end <= last for first, last in keywords)
            if not is_in_a_keyword and self._is_a_whole_word(found):
                kin.append(self._wordings.kin[found[1]])
                self._take(*found.span())
        return tuple(kin)

    def _is_a_whole_word(self, kin: re.Match[str]) -> bool:
        start, end = kin.span(1)
        if self._language.script.spaced:
            return not self._open[start - 1 : start].isalpha()
        edges = {*self._language.tokenize(self._typed).starts, len(self._typed)}
        return not edges.isdisjoint({end, kin.end()}) and (start in edges or self._typed[start - 1] in "おご")

    def _rest(self) -> list[Range]:
        tokens = self._language.tokenize(self._typed)
        words = (
            (word, start, start + len(word.surface)) for word, start in zip(tokens.words, tokens.starts, strict=True)
        )
        return [
            (start, end)
            for word, start, end in words
            if word.terms and word.terms[0] not in self._wordings.empty_words and word.tag not in LIGHT_TAGS
            if self._open[start] != TAKEN
        ]
