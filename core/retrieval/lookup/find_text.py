"""Every place where a text or pattern stands, for the agent and the Read page."""

import re
from itertools import islice

import regex

from ...base.book import Range
from ...base.errors import InputError
from ...books.view import View
from ...language.keyword_index import term_key
from ...language.spelling_folds import fold, fold_query
from ...language.words import READING, WORD

PATTERN_SECONDS = 2.0
LONGEST = 200
MOST = 100_000
MOST_REPEATS = 10_000


def find_text(text: str, view: View) -> list[Range]:
    """In any case, width or kana, and for one Japanese word in any spelling: ウマ finds 馬."""
    wanted = fold_query(text.strip())
    if not wanted or len(wanted) > LONGEST:
        raise InputError("Give between 1 and 200 characters to find.")
    places = [found.span() for found in islice(re.finditer(re.escape(wanted), view.folded), MOST)]
    if not view.language.script.spaced:
        starts = {start for start, _ in places}
        places += {place for place in _other_spellings(text.strip(), wanted, view) if place[0] not in starts}
    return sorted(places)


def _other_spellings(text: str, wanted: str, view: View) -> list[Range]:
    places = [(start, end) for start, end, reading in view.ruby if fold(reading) == wanted]
    words = view.language.tokenize(text).words
    if len(words) != 1 or not words[0].terms or not words[0].reading:
        return places
    (word,) = words
    in_kana = word.reading == wanted
    terms = [term for term in word.terms if term[0] in (WORD, READING)]
    sentences = sorted({number for term in terms for number in view.sentences_with(term_key(term)).tolist()})
    for start, end in map(view.sentence, sentences):
        tokens = view.language.tokenize(view.text[start:end])
        for other, at in zip(tokens.words, tokens.starts, strict=True):
            # Two kanji words that sound alike are not one word, but kana may be either.
            sounds_alike = (
                other.terms and other.reading == word.reading and (in_kana or fold(other.surface) == word.reading)
            )
            if other.lemma == word.lemma or sounds_alike:
                places.append((start + at, start + at + len(other.surface)))
    return places


def find_pattern(pattern: str, view: View, seconds: float = PATTERN_SECONDS) -> list[Range]:
    # A counted repeat is unrolled when compiled, and no timeout covers that.
    repeats = 1
    for count in re.findall(r"\{\s*(\d+)", pattern):
        repeats *= max(int(count), 1)
    if len(pattern) > LONGEST or repeats > MOST_REPEATS:
        raise InputError("The pattern is too long or repeats too much.")
    try:
        matches = regex.finditer(pattern, view.text, regex.IGNORECASE, timeout=seconds, concurrent=True)
        return [found.span() for found in islice(matches, MOST) if found[0]]
    except (regex.error, ValueError, KeyError) as error:
        raise InputError("The pattern is not valid: {reason}", reason=str(error)) from None
    except TimeoutError:
        raise InputError("The pattern took too long. Use a simpler one.") from None
