"""Names in a question that the book spells otherwise: with a slip, by their sound, or in the other script."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import fuzz

from ..base.story_graph import Entity
from ..books.view import View
from ..graph.name_occurrences import occurrences
from ..language import asked_in, language_named
from ..language.definition import Language
from ..language.keyword_index import term_key
from ..language.name_sounds import likeness
from ..language.spelling_folds import fold
from ..language.wordings import QUOTED
from .name_linking import forms_of

CAST = 120
WORD = re.compile(r"[A-Za-zÀ-ž]{3,}(?:-(?:san|kun|chan|sama))?|[ァ-ヺー]{2,}|[㐀-鿿々]{2,}")
POLITE_ENDING = re.compile("-[a-z]+$")
NAME_PART = re.compile(r"[^\s・＝.]{2,}")
KATAKANA = re.compile("[ァ-ヺー]+")
BEFORE_A_READING = "(?<![㐀-鿿々ぁ-ゖ])|(?<=[とはがの])"
AFTER_A_READING = "(?=って|[とはがのもをに、?]|さん|くん|ちゃん|さま|$)"
# Out of 100.
SLIP = 80
SAME_SOUND = 78
SAME_READING = 88
INFLECTED_MARGIN = 10  # more, for a word that the book has with another ending
SHORTEST_SLIP = 4
SHORTEST_READING = 2


@dataclass(frozen=True)
class Respelling:
    typed: str
    name: str  # as the book has it


@dataclass(frozen=True)
class _Spelling:
    entity: Entity
    written: str  # a name, or one word of it
    readings: frozenset[str]  # in hiragana


def respelt(question: str, view: View) -> tuple[str, list[Respelling]]:
    text = unicodedata.normalize("NFKC", question)
    open_text = QUOTED.sub(lambda quote: " " * len(quote[0]), text)
    found: list[tuple[int, int, Entity, str]] = []
    for start, end, spelling in sorted(_near_names(open_text, view), key=lambda near: (near[0], -near[1])):
        entity = spelling.entity
        if found and found[-1][2] is entity and not text[found[-1][1] : start].strip(" ・"):  # both words of one name
            found[-1] = (found[-1][0], end, entity, entity.name)
        elif not found or found[-1][1] <= start:
            is_theirs = forms_of(view).get(fold(spelling.written)) is entity
            found.append((start, end, entity, spelling.written if is_theirs else entity.name))
    changes = [Respelling(text[start:end], name) for start, end, _, name in found]
    for start, end, _, name in reversed(found):
        lacks_an_apostrophe = text[start:end].lower() == f"{name.lower()}s"
        text = text[:start] + name + "'s" * lacks_an_apostrophe + text[end:]
    return text if changes else question, changes


def _near_names(text: str, view: View) -> Iterator[tuple[int, int, _Spelling]]:
    language, wordings = asked_in(text)
    folded = fold(text)
    own_words = (*wordings.keywords.values(), wordings.filler, wordings.bare_kin)
    for word in WORD.finditer(text):
        typed = POLITE_ENDING.sub("", word[0])
        is_a_word = any(token.terms for token in language.tokenize(typed).words) or not typed.isascii()
        if is_a_word and not any(pattern.fullmatch(fold(typed)) for pattern in own_words):
            margin = INFLECTED_MARGIN if _is_inflected(typed, view) else 0
            if not _is_in_the_book(typed, view) and (spelling := _nearest(typed, view, margin)):
                yield word.start(), word.end(), spelling
    if not language.script.spaced:
        yield from _by_reading(text, folded, view)


def _is_in_the_book(word: str, view: View) -> bool:
    return any(occurrences(word.lower(), view.folded)) if word.isascii() else word in view.text


def _is_inflected(word: str, view: View) -> bool:
    stems = (token.terms[0] for token in view.language.tokenize(word).words if token.terms)
    return view.language.script.spaced and any(len(view.sentences_with(term_key(stem))) for stem in stems)


def _nearest(typed: str, view: View, margin: float) -> _Spelling | None:
    reading = "" if typed[0] <= "ž" else _reading_of(typed, language_named("ja"))
    scored = [(_closeness(typed, reading, spelling), spelling) for spelling in _spellings(view)]
    closeness, spelling = max(scored, key=lambda pair: pair[0], default=(-1, None))
    return spelling if closeness >= margin else None


def _closeness(typed: str, reading: str, spelling: _Spelling) -> float:
    """Below zero if it is not that name. `reading` is empty for a word in Latin letters."""
    written = spelling.written
    if not spelling.readings:
        if reading:
            return likeness(reading, written, is_foreign=True) - SAME_SOUND if KATAKANA.fullmatch(typed) else -1
        return fuzz.ratio(typed.lower(), written.lower()) - SLIP if len(typed) >= SHORTEST_SLIP else -1
    is_foreign = bool(KATAKANA.fullmatch(written))
    if not reading:
        nearest = max(likeness(own, typed, is_foreign) for own in spelling.readings)
        return nearest - (SAME_SOUND if is_foreign else SAME_READING)
    if KATAKANA.fullmatch(typed):
        return max(fuzz.ratio(reading, own) for own in spelling.readings) - (SAME_SOUND if is_foreign else SAME_READING)
    # A wrong kanji from the keyboard has the right sound.
    return 0 if reading in spelling.readings and set(typed) & set(written) else -1


def _by_reading(text: str, folded: str, view: View) -> Iterator[tuple[int, int, _Spelling]]:
    """A name typed in hiragana. The dictionary would cut it anywhere."""
    for spelling in _spellings(view):
        for reading in spelling.readings:
            if len(reading) >= SHORTEST_READING and reading in text and reading not in forms_of(view):
                before = BEFORE_A_READING if len(reading) > SHORTEST_READING else "^"
                if found := re.search(f"(?:{before}){reading}{AFTER_A_READING}", folded):
                    yield found.start(), found.end(), spelling


def _spellings(view: View) -> list[_Spelling]:
    """Those of the most important people first."""

    def load() -> list[_Spelling]:
        ruby = {(start, end): fold(reading) for start, end, reading in view.ruby}
        spellings = []
        for entity in view.graph.characters[:CAST]:
            for form in entity.forms if entity.naming in ("name", "role") else ():
                bare = view.language.bare_name(form)
                glossed = Counter(ruby.get((start, start + len(bare))) for start, _ in entity.uses.get(form, ()))
                for written in dict.fromkeys([bare, *NAME_PART.findall(bare), *view.language.names(bare)]):
                    is_anothers = forms_of(view).get(fold(written), entity) is not entity
                    if written not in view.language.titles and not written.islower() and not is_anothers:
                        own = {reading for reading in glossed if reading} if written == bare else set()
                        own |= {_reading_of(written, view.language)} - {""}
                        spellings.append(_Spelling(entity, written, frozenset(own)))
        return spellings

    return view.derived("spellings", load, bytes_each=0)


def _reading_of(word: str, language: Language) -> str:
    if KATAKANA.fullmatch(word):
        return fold(word)
    return "" if language.script.spaced else "".join(token.reading for token in language.tokenize(word).words)
