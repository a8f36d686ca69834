"""A question as search terms. Whatever it holds is only text: there is no query syntax."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from ..language import asked_in, language_named
from ..language.keyword_index import character_grams, term_key
from ..language.spelling_folds import fold
from ..language.words import GRAM, READING, SYNONYM

# How surely a match by sound or by synonym is the word meant. Set by evidence@2048 on the tuning questions.
SOUND_ASKED = 0.9
LONG_SOUND = 0.6
SHORT_SOUND = 0.2
SAME_MEANING = 0.5
LONG_READING = 3  # kana
KEPT_QUESTIONS = 256


@dataclass(frozen=True)
class Term:
    """One thing asked about, and the keys that stand for it, each with how surely it does."""

    text: str
    keys: tuple[tuple[int, float], ...]
    is_gram: bool = False


@lru_cache(KEPT_QUESTIONS)
def search_terms(question: str, code: str) -> tuple[Term, ...]:
    """The terms of a question, as a book in that language has them."""
    language = language_named(code)
    wordings = asked_in(question)[1]
    text = wordings.frame.sub(" ", unicodedata.normalize("NFKC", question))
    terms: dict[object, Term] = {}
    words = [word for word in language.tokenize(text).words if word.terms]
    for word in [word for word in words if word.terms[0] not in wordings.empty_words] or words:
        keys = tuple((term_key(term), _sureness(term, word.surface)) for term in word.terms if term[0] != GRAM)
        terms[word.terms[0]] = Term(word.surface, keys)
        terms |= {term: Term(term[1:], ((term_key(term), 1.0),), True) for term in word.terms if term[0] == GRAM}
    for sound in language.sounds(text):
        if not any(fold(term.text) == fold(sound) for term in terms.values()):
            terms[sound] = Term(sound, ((term_key(READING + fold(sound)), LONG_SOUND),))
    if not language.script.spaced:
        keys_, places = character_grams(
            wordings.interrogative.sub(lambda word: " " if len(word[0]) == 1 else word[0], text)
        )
        terms |= {key: Term(text[at], ((key, 1.0),), True) for key, at in zip(keys_.tolist(), places, strict=True)}
    return tuple(terms.values())


def _sureness(term: str, surface: str) -> float:
    if term[0] == READING:
        # Short readings have many homophones, unless the question itself gave only the sound.
        reading = term.removeprefix(READING)
        if fold(surface) == reading:
            return SOUND_ASKED
        return LONG_SOUND if len(reading) >= LONG_READING else SHORT_SOUND
    return SAME_MEANING if term[0] == SYNONYM else 1.0
