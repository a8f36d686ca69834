"""Every use of some words, with their inflections and spellings, and who says them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from ...base.book import Span
from ...base.citations import citation
from ...base.spreadsheet import to_csv
from ...base.story_graph import Speech
from ...books.timeline import speech_at
from ...books.view import View
from ...graph.name_occurrences import occurrences
from ...language.keyword_index import term_key
from ...language.spelling_folds import fold_query
from ...language.wordings import QUOTED
from .find_text import find_text

SEPARATOR = re.compile("[,，、|]")
ONE_LETTER_IN_SEVEN = 85
NARRATION = "narration"
UNKNOWN = "unknown"


@dataclass(frozen=True)
class WordUse(Span):
    speech: Speech | None

    @property
    def voice(self) -> str:
        """The speaker's id, or NARRATION, or UNKNOWN."""
        return self.speech.speaker or UNKNOWN if self.speech else NARRATION


def concordance(words: str, view: View) -> list[WordUse]:
    """Commas part the words of a motif, unless the book has them as they stand. Quotes ask for one form only."""
    is_a_phrase = QUOTED.fullmatch(words) or (
        SEPARATOR.search(words)
        and len(words.split()) > len(SEPARATOR.split(words))
        and fold_query(words) in view.folded
    )
    parts = [words] if is_a_phrase else [part.strip() for part in SEPARATOR.split(words) if part.strip()]
    reached = 0
    uses = []
    for start, end in sorted(
        {place for part in parts or [words] for place in _places(part, view)}, key=lambda p: (p[0], -p[1])
    ):
        if start >= reached:
            uses.append(WordUse(view.id, start, end, view.text[start:end], speech_at(view, start)))
            reached = end
    return uses


def concordance_csv(uses: Sequence[WordUse], view: View) -> str:
    header = ("before", "word", "after", "voice", "speaker", "chapter", "start", "end", "citation")
    return to_csv(header, (_row(use, view) for use in uses))


def _row(use: WordUse, view: View) -> list[str | int]:
    start, end = view.sentence_around(use.start, use.end)
    words = [view.text[start : use.start], use.text, view.text[use.end : end]]
    place = citation(view.book, use.start, use.end)
    return [
        *words,
        *_voice_and_speaker(use.speech, view),
        view.book.chapter_label(use.start),
        use.start,
        use.end,
        place,
    ]


def _voice_and_speaker(speech: Speech | None, view: View) -> tuple[str, str]:
    if speech is None:
        return NARRATION, ""
    if not speech.speaker:
        return "speech", ""
    return "speech, speaker inferred" if speech.inferred else "speech", view.graph.by_id[speech.speaker].name


def _places(words: str, view: View) -> list[tuple[int, int]]:
    if exact := QUOTED.fullmatch(words):
        if view.language.script.spaced:
            return list(occurrences(fold_query(exact[1]), view.folded))
        return [found.span() for found in re.finditer(re.escape(exact[1]), view.text)]
    if not view.language.script.spaced:
        return find_text(words, view)
    spellings = view.language.spellings(fold_query(words))
    whole = [place for spelling in spellings for place in occurrences(spelling, view.folded)]
    # Or else it is a part of a word, or the book spells it in a way of its own.
    return whole + _inflections(spellings, view) or find_text(words, view) or _nearest_spelling(spellings[0], view)


def _nearest_spelling(word: str, view: View) -> list[tuple[int, int]]:
    known = sorted(set(re.findall(r"[^\W_]+", view.folded)))
    nearest = process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=ONE_LETTER_IN_SEVEN)
    return list(occurrences(nearest[0], view.folded)) if nearest else []


def _inflections(spellings: list[str], view: View) -> list[tuple[int, int]]:
    tokenized = [view.language.tokenize(spelling).words for spelling in spellings]
    stems = {words[0].terms[0] for words in tokenized if len(words) == 1 and words[0].terms}
    places = []
    for number in {number for stem in stems for number in view.sentences_with(term_key(stem)).tolist()}:
        start, end = view.sentence(number)
        tokens = view.language.tokenize(view.text[start:end])
        for word, at in zip(tokens.words, tokens.starts, strict=True):
            if word.terms and word.terms[0] in stems:
                places.append((start + at, start + at + len(word.surface)))
    return places
