"""Sentences, and the runs of them that are embedded."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..base.book import Range

ABBREVIATIONS = "Mr Mrs Ms Dr St Mme Mlle Messrs Prof Rev Col Capt Gen Lt Sgt Jr Sr No vs".split()
# A run of stops is tried only from its start, or a long one would take time that grows with its square.
UNSPACED_END = re.compile(
    r"\n|(?<![。！？!?])[。！？!?]++[」』）〕”]*+(?![、とっ]|など)|(?<=[。！？!?])(?<![」』])(?=とこ|とう|とに|とて|とも)"
)
SPACED_END = re.compile(
    r"\n|(?<![.!?]{2})(?:[!?]|"
    + "".join(rf"(?<!\b{word})" for word in ABBREVIATIONS)
    + r"(?<!\b[A-HJ-Z])\.)[.!?]*+[\"'’”)\]_»]*+(?=\s+[^\sa-z])"
)
PAUSES = (re.compile(r"[。；;：:」]|--|—"), re.compile("[、，,]"), re.compile(r"\s"))
# The shortest pieces that cutting an overlong sentence may leave, as divisors of the longest sentence.
HEAD_DIVISOR = 3
TAIL_DIVISOR = 6


@dataclass(frozen=True)
class Script:
    """How a kind of writing is cut and measured. Lengths are in characters."""

    spaced: bool
    sentence_end: re.Pattern[str]
    longest_sentence: int  # about three printed lines
    chunk_length: int  # what fits the 128 tokens of the default vector model
    scale: float  # how many characters say as much as one of Japanese
    letters_a_token: int  # roughly, for a chat model


UNSPACED = Script(False, UNSPACED_END, longest_sentence=120, chunk_length=160, scale=1.0, letters_a_token=1)
SPACED = Script(True, SPACED_END, longest_sentence=320, chunk_length=420, scale=2.5, letters_a_token=3)


def split_sentences(text: str, script: Script) -> list[Range]:
    """Every character that is not white space lies in exactly one. Overlong ones are cut at a pause."""
    ends = script.sentence_end.finditer(text)
    sentences = []
    previous = 0
    for boundary in [*(found.end() for found in ends), len(text)]:
        for start, end in _cut(text, previous, boundary, script.longest_sentence):
            piece = text[start:end]
            if size := len(piece.strip()):
                start += len(piece) - len(piece.lstrip())
                sentences.append((start, start + size))
        previous = boundary
    return sentences


def _cut(text: str, start: int, end: int, longest: int) -> Iterator[Range]:
    while end - start > longest:
        low = start + longest // HEAD_DIVISOR
        high = min(start + longest, end - longest // TAIL_DIVISOR)
        cut = _last_pause(text, low, high)
        while cut > low and unicodedata.category(text[cut]) == "Mn":
            cut -= 1
        yield start, cut
        start = cut
    yield start, end


def _last_pause(text: str, low: int, high: int) -> int:
    """The end of the last pause of the strongest kind, or `high` if there is none."""
    for pause in PAUSES:
        if ends := [found.end() for found in pause.finditer(text, low, high)]:
            return ends[-1]
    return high


def chunk_starts(sentences: Sequence[Range], script: Script, chapters: Sequence[int]) -> list[int]:
    """The first sentence of each chunk. A chunk fits what the local vector model reads, within one chapter."""
    firsts: list[int] = []
    limit = -1
    for at, (start, end) in enumerate(sentences):
        if end > limit:
            firsts.append(at)
            following = bisect_right(chapters, start)
            limit = min([start + script.chunk_length, *chapters[following : following + 1]])
    return firsts
