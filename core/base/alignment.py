"""Lining up two versions of a text: by sentences that are the same, then by those that are alike, then by letters."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from .offset_map import Match, OffsetMap

# Rougher than a language's sentences, but the same in every release. Together they cover the whole text.
SENTENCE = re.compile(r"(?=[\s\S])[^\n。！？.!?]{0,500}[。！？.!?」』”’\"')]*\s*")
NOT_A_LETTER = re.compile(r"[\W_]+")
# Where only a few sentences differ, each may be a loose revision of one of the next few. Elsewhere a whole passage
# may have been replaced, so a sentence counts as revised only if it is long and hardly changed.
NEXT_FEW = 3
FURTHER_ON = 50
LONG_ENOUGH = 12  # letters
# In percent.
ALIKE = 60
HARDLY_CHANGED = 85


class Sentence(NamedTuple):
    start: int
    text: str
    letters: str  # by which it is known, whatever became of its spaces and punctuation


def sentences_in(text: str) -> list[Sentence]:
    return [
        Sentence(found.start(), found[0], NOT_A_LETTER.sub("", found[0]).casefold())
        for found in SENTENCE.finditer(text)
    ]


def align(old: str, new: str) -> OffsetMap:
    if new.startswith(old) or old.startswith(new):
        return OffsetMap.shifted((0, min(len(old), len(new))), 0)
    matches: list[Match] = []
    for before, after in _pairs(sentences_in(old), sentences_in(new)):
        for match in _letter_matches(before, after):
            if matches and (matches[-1].old_end, matches[-1].new_end) == (match.old, match.new):
                matches[-1] = matches[-1]._replace(length=matches[-1].length + match.length)
            else:
                matches.append(match)
    return OffsetMap(tuple(matches))


def _pairs(old: list[Sentence], new: list[Sentence]) -> Iterator[tuple[Sentence, Sentence]]:
    matcher = SequenceMatcher(a=[one.letters for one in old], b=[one.letters for one in new])
    for change, old_first, old_last, new_first, new_last in matcher.get_opcodes():
        pair = zip if change == "equal" else _alike_pairs
        yield from pair(old[old_first:old_last], new[new_first:new_last])


def _alike_pairs(old: list[Sentence], new: list[Sentence]) -> Iterator[tuple[Sentence, Sentence]]:
    letters = [sentence.letters for sentence in new]
    cutoff = ALIKE if len(old) <= NEXT_FEW else HARDLY_CHANGED
    at = 0
    for sentence in old:
        choices = letters[at : at + NEXT_FEW]
        found = process.extractOne(sentence.letters, choices, scorer=fuzz.ratio, score_cutoff=cutoff)
        if not found and len(sentence.letters) >= LONG_ENOUGH:
            choices = letters[at : at + FURTHER_ON]
            found = process.extractOne(sentence.letters, choices, scorer=fuzz.ratio, score_cutoff=HARDLY_CHANGED)
        if found:
            _, _, skipped = found
            yield sentence, new[at + skipped]
            at += skipped + 1


def _letter_matches(old: Sentence, new: Sentence) -> Iterator[Match]:
    for edit in Levenshtein.opcodes(old.text, new.text):
        if edit.tag in ("equal", "replace"):
            yield Match(old.start + edit.src_start, new.start + edit.dest_start, edit.src_end - edit.src_start)
