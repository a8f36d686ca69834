"""Words of any language that needs no dictionary to find them."""

import re
import unicodedata
from collections.abc import Collection, Mapping

import Stemmer

from .spelling_folds import fold_query
from .words import GRAM, WORD, Tokens, Word

TOKEN = re.compile(r"[㐀-鿿]|[^\W_㐀-鿿]+(?:['’][^\W_]+)?")
STEMMERS = {"en": "english", "fr": "french", "de": "german", "es": "spanish", "it": "italian", "pt": "portuguese"}
STEMMERS |= {"nl": "dutch", "ru": "russian"}
GRAM_SIZE = 4
GRAM_REACH = 24  # letters at the start of a word from which grams are taken
ELIDED = re.compile("^(?:[cdjlmnst]|qu|[a-z]*ll)'(?=[a-zà-ÿ]{3})")  # l'homme, dell'anima


def tokenize_spaced(
    text: str, language: str, stop_words: Collection[str] = (), irregular: Mapping[str, str] | None = None
) -> Tokens:
    stemmer = Stemmer.Stemmer(STEMMERS[language]) if language in STEMMERS else None
    known: dict[str, Word] = {}
    words = []
    starts = []
    for found in TOKEN.finditer(text):
        surface = found[0]
        if surface not in known:
            known[surface] = _word(surface, stemmer, stop_words, irregular or {})
        words.append(known[surface])
        starts.append(found.start())
    return Tokens(words, starts)


def _word(
    surface: str, stemmer: Stemmer.Stemmer | None, stop_words: Collection[str], irregular: Mapping[str, str]
) -> Word:
    plain = ELIDED.sub("", fold_query(surface).removesuffix("'s"))
    if plain in stop_words:
        return Word(surface, plain, "other", ())
    plain = irregular.get(plain, plain)
    lemma = _unaccented(stemmer.stemWord(plain) if stemmer else plain)
    padded = f"^{_unaccented(plain)}"
    grams = {GRAM + padded[at : at + GRAM_SIZE] for at in range(min(len(padded), GRAM_REACH) - GRAM_SIZE + 1)}
    return Word(surface, lemma, "noun", (WORD + lemma, *sorted(grams)))


def _unaccented(word: str) -> str:
    return word if word.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
