"""Where a name stands in a text as a whole word."""

import re
from collections.abc import Iterator

from ..base.book import Range
from ..language.sentences import ABBREVIATIONS

LETTER_RUNS = (re.compile(r"[^\W_぀-鿿가-힣]{2}"), re.compile("[ァ-ヺー]{2}"))
KANJI_RUN = re.compile("[㐀-鿿々]{2}")


def occurrences(form: str, text: str) -> Iterator[Range]:
    """Where a name stands as a word: not Ann in Anne, nor a one-kanji name inside a compound.

    Between its words, any space will do, as will the underscores of italics, and Mr. is Mr with or without its stop.
    """
    runs = (*LETTER_RUNS, KANJI_RUN) if len(form) == 1 else LETTER_RUNS
    for found in re.finditer(r"_*\s+_*".join(map(_word_pattern, form.split() or [form])), text):
        start, end = found.span()
        if not any(run.match(text, edge - 1) for run in runs for edge in (start, end) if edge):
            yield start, end


def _word_pattern(word: str) -> str:
    short = word.removesuffix(".")
    return (
        rf"{short}(?:\.(?=\s+\w))?"
        if short.capitalize() in ABBREVIATIONS and short.lower() != "no"
        else re.escape(word)
    )
