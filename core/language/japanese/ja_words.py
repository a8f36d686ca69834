"""Japanese words, from Sudachi."""

import re
import threading
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

from ..spelling_folds import fold
from ..words import READING, SYNONYM, WORD, Tokens, Word

if TYPE_CHECKING:
    from sudachipy import Dictionary, Morpheme, Tokenizer

# Sudachi refuses more than 49,149 bytes, also counted after its own normalising, which can lengthen a text.
PIECE = re.compile(r".{1,1400}(?:[。\n]|\Z)|.{1,1400}", re.S)
INITIAL = re.compile("[A-ZＡ-Ｚ]")  # which the dictionary takes for a unit or a sign
TAGS = {
    ("名詞", "固有名詞", "人名", "姓"): "surname",
    ("名詞", "固有名詞", "人名", "名"): "given",
    ("名詞", "固有名詞", "人名"): "person",
    ("名詞", "固有名詞", "地名"): "place",
    ("名詞", "固有名詞"): "proper",
    ("名詞", "数詞"): "numeral",
    ("名詞", "普通名詞", "副詞可能"): "time",
    ("名詞", "普通名詞", "助数詞可能"): "counter",
    ("名詞", "助動詞語幹"): "auxiliary",
    ("名詞",): "noun",
    ("代名詞",): "pronoun",
    ("接頭辞",): "prefix",
    ("接尾辞",): "suffix",
    ("動詞",): "verb",
    ("形容詞",): "adjective",
    ("形状詞", "助動詞語幹"): "auxiliary",
    ("形状詞",): "adjective",
    ("副詞",): "adverb",
    ("助詞",): "particle",
    ("助動詞",): "auxiliary",
    ("補助記号",): "symbol",
    ("空白",): "symbol",
}
NAME_TAGS = frozenset({"surname", "given", "person"})
NOUN_TAGS = NAME_TAGS | {"place", "proper", "noun", "time", "counter", "numeral"}
SEARCHED_TAGS = NOUN_TAGS | {"verb", "adjective", "adverb", "suffix"}
EMPTY_WORDS = frozenset(
    "為る 居る 有る 成る 無い 事 こと 物 もの 言う 然う さん 君 ちゃん 様 達 れる られる 其の".split()
)

KNOWN_WORDS = 50_000  # kept from one book for the next
_known: dict[tuple[str, int], Word] = {}
_local = threading.local()
_loading = threading.Lock()


@cache
def _dictionary() -> "Dictionary":
    from sudachipy import Dictionary

    return Dictionary()


def tokenizer() -> "Tokenizer":
    """One per thread: Sudachi's cannot be shared."""
    if not hasattr(_local, "tokenizer"):
        with _loading:
            _local.tokenizer = _dictionary().tokenizer()
    own: Tokenizer = _local.tokenizer
    return own


def tokenize(text: str) -> Tokens:
    if len(_known) > KNOWN_WORDS:
        _known.clear()
    known = _known
    words = []
    for piece in PIECE.findall(text):
        for morpheme in tokenizer().tokenize(piece):
            key = morpheme.raw_surface(), morpheme.word_id()
            word = known.get(key)
            if word is None:
                word = known[key] = _word(morpheme)
            words.append(word)
    return Tokens(words, list(accumulate((len(word.surface) for word in words), initial=0))[:-1])


@cache
def _tag(part_of_speech: tuple[str, ...]) -> str:
    for size in range(len(part_of_speech), 0, -1):
        if part_of_speech[:size] in TAGS:
            return TAGS[part_of_speech[:size]]
    return "other"


def _word(morpheme: "Morpheme") -> Word:
    tag = _tag(morpheme.part_of_speech())
    lemma = morpheme.normalized_form()
    tag = "person" if INITIAL.fullmatch(morpheme.raw_surface()) else tag
    reading = fold(morpheme.reading_form())
    terms = []
    if tag in SEARCHED_TAGS and lemma not in EMPTY_WORDS:
        terms.append(WORD + fold(lemma))
        if tag in ("verb", "adjective") and not morpheme.is_oov():
            reading = fold(morpheme.dictionary_form_morpheme().reading_form())
        if reading:
            terms.append(READING + reading)
        terms += [f"{SYNONYM}{group}" for group in morpheme.synonym_group_ids()]
    plain = morpheme.dictionary_form() if tag == "verb" else ""
    return Word(morpheme.raw_surface(), lemma, tag, tuple(terms), reading, plain)
