"""A book's keyword index: for each search term, the sentences that hold it.

Terms are kept as 32-bit hashes in sorted arrays, so that opening an index is a copy and not a parse.
"""

import io
from collections import Counter
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ..base.book import Range
from .definition import Language
from .doc import Doc
from .sentences import chunk_starts
from .spelling_folds import fold
from .words import READING, Tokens

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]
KANJI_CODES = (0x3400, 0x9FFF)
RARE_KANJI_FROM = 0x20000
HIRAGANA_CODES = (ord("ぁ"), ord("ゖ"))
CODE_BITS = 21  # of a Unicode code point
KEY_BITS = np.uint64(32)
HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing


def term_key(term: str) -> int:
    return crc32(term.encode("utf-8", "replace"))


def _within(codes: Ints, first: int, last: int) -> NDArray[np.bool_]:
    return (codes >= first) & (codes <= last)


def _code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.int64)


def character_grams(text: str) -> tuple[Ints, Ints]:
    """Keys and positions of each kanji, and of each pair of letters that is not all hiragana."""
    raw = _code_points(text)
    codes = _code_points(fold(text))
    kanji = _within(codes, *KANJI_CODES) | (codes >= RARE_KANJI_FROM) | (codes == ord("々"))
    hiragana = _within(raw, *HIRAGANA_CODES)
    letter = kanji | _within(codes, *HIRAGANA_CODES) | (codes == ord("ー"))
    letter |= _within(codes, ord("a"), ord("z")) | _within(codes, ord("0"), ord("9"))
    singles = np.flatnonzero(kanji)
    pairs = np.flatnonzero(letter[:-1] & letter[1:] & (hiragana[:-1] == hiragana[1:]) & ~hiragana[1:])
    mixed = np.concatenate([codes[singles], codes[pairs] << CODE_BITS | codes[pairs + 1]]).astype(np.uint64)
    keys = (mixed * HASH_MULTIPLIER) >> KEY_BITS
    return keys.astype(np.int64), np.concatenate([singles, pairs])


@dataclass(frozen=True, eq=False)
class Index:
    starts: Ints  # of each sentence
    ends: Ints
    chunks: Ints  # the first sentence of each
    keys: Ints
    offsets: Ints  # where each key's sentences begin in `postings`
    postings: Ints

    def sentences_with(self, key: int) -> Ints:
        """In order, and once for each occurrence."""
        at = int(self.keys.searchsorted(np.uint32(key)))
        if at == len(self.keys) or self.keys[at] != key:
            return self.postings[:0]
        return self.postings[self.offsets[at] : self.offsets[at + 1]]

    def sentence_at(self, position: int) -> int:
        return max(int(self.starts.searchsorted(position, "right")) - 1, 0)

    @cached_property
    def chunk_ranges(self) -> list[Range]:
        lasts = np.append(self.chunks[1:], len(self.starts)) - 1
        return list(zip(self.starts[self.chunks].tolist(), self.ends[lasts].tolist(), strict=True))

    @cached_property
    def chunk_of(self) -> Ints:
        return np.searchsorted(self.chunks, np.arange(len(self.starts)), "right") - 1

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        for part in fields(self):
            np.save(buffer, getattr(self, part.name).astype("<u4"))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Index":
        buffer = io.BytesIO(data)
        starts, ends, chunks, *large = (np.load(buffer) for _ in fields(cls))
        return cls(starts.astype(np.int64), ends.astype(np.int64), chunks.astype(np.int64), *large)


def build_index(doc: Doc[Any], language: Language) -> Index:
    text = doc.text
    sentences = doc.sentences
    ruby = doc.ruby
    parts = [_word_terms(doc.tokens)]
    if ruby:
        readings = [term_key(READING + fold(reading)) for _, _, reading in ruby]
        parts.append((np.array(readings), np.array([start for start, _, _ in ruby])))
    if not language.script.spaced:
        parts.append(character_grams(text))
    starts, ends = np.array(sentences, np.int64).reshape(-1, 2).T
    sentence_of = np.zeros(len(text) + 1, np.uint64)
    sentence_of[starts[1:]] = 1
    sentence_of = sentence_of.cumsum()
    pairs = np.concatenate([keys.astype(np.uint64) << KEY_BITS | sentence_of[at] for keys, at in parts])
    pairs.sort()
    keys = (pairs >> KEY_BITS).astype(np.uint32)
    firsts = np.flatnonzero(np.append(len(keys) > 0, keys[1:] != keys[:-1]))
    chunks = np.array(chunk_starts(sentences, language.script, [chapter.start for chapter in doc.chapters]), np.int64)
    return Index(starts, ends, chunks, keys[firsts], np.append(firsts, len(keys)), pairs.astype(np.uint32))


def _word_terms(tokens: Tokens) -> tuple[Ints, Ints]:
    numbers = {word: at for at, word in enumerate(dict.fromkeys(tokens.words))}
    keys = np.array([term_key(term) for word in numbers for term in word.terms], np.int64)
    sizes = np.array([len(word.terms) for word in numbers], np.int64)
    sequence = np.fromiter(map(numbers.__getitem__, tokens.words), np.int64, len(tokens.words))
    counts = sizes[sequence]
    # For each token, the stretch of `keys` that belongs to its word.
    within = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    chosen = np.repeat((sizes.cumsum() - sizes)[sequence], counts) + within
    return keys[chosen], np.repeat(np.array(tokens.starts, np.int64), counts)


def library_terms(tokens: Tokens) -> list[str]:
    """Words as plain tokens, which any full-text engine takes with nothing to escape.

    A word is repeated for each doubling of its count, which keeps a long book's entry short.
    """
    counts: Counter[str] = Counter()
    for word, count in Counter(tokens.words).items():
        if word.terms:
            counts[f"t{term_key(word.terms[0]):x}"] += count
    return [term for term, count in counts.items() for _ in range(count.bit_length())]
