"""The standard recipe: 512-character chunks, word and character BM25 with rank_bm25, and rank fusion."""

from collections.abc import Iterable

import numpy as np
from rank_bm25 import BM25Okapi

from core.language.japanese.ja_words import PIECE, tokenizer

CHUNK = 512
WORD_WEIGHT = 0.7
GRAM_WEIGHT = 0.3
K = 60


def sudachi_pass(text: str) -> None:
    """The least that any Japanese index must do, which import times are measured against."""
    for piece in PIECE.findall(text):
        for morpheme in tokenizer().tokenize(piece):
            morpheme.surface()
            morpheme.part_of_speech()


def words(text: str) -> list[str]:
    return [morpheme.surface() for morpheme in tokenizer().tokenize(text)]


def grams(text: str) -> list[str]:
    return [text[at : at + size] for size in (1, 2, 3) for at in range(len(text) - size + 1)]


class Baseline:
    def __init__(self, texts: Iterable[str]) -> None:
        self.chunks = [text[at : at + CHUNK] for text in texts for at in range(0, len(text), CHUNK)]
        self.by_words = BM25Okapi([words(chunk) for chunk in self.chunks])
        self.by_grams = BM25Okapi([grams(chunk) for chunk in self.chunks])

    def search(self, question: str, count: int = 8) -> list[str]:
        fused = np.zeros(len(self.chunks))
        for weight, scores in (
            (WORD_WEIGHT, self.by_words.get_scores(words(question))),
            (GRAM_WEIGHT, self.by_grams.get_scores(grams(question))),
        ):
            fused += weight / (K + 1 + np.argsort(np.argsort(-scores)))
        return [self.chunks[at] for at in np.argsort(-fused)[:count]]
