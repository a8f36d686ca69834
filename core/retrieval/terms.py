"""A question as search terms. Whatever it holds is only text: there is no query syntax."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from ..language import UNSPACED, tokenize
from ..language.folding import fold
from ..language.index import character_grams, term_key
from ..language.words import GRAM, READING, SYNONYM, WORD

# Words that frame a question, and say nothing of its subject.
ASKING = re.compile(
    "(?:を|は)?(?:すべて|全て|全員|全部)?(?:挙げ|あげ|教え|答え|述べ)(?:て(?:ください|下さい)?|なさい|よ)[。？?]?$"
    "|と(?:考えられ|思われ)(?:ます|る)|(?:この|その)?(?:小説|作品|本文|物語|お話)(?:の?中)?[でにの]"
)
ASKING_WORDS = frozenset(
    WORD + fold(word)
    for word in "何 誰 何処 何故 幾ら どんな どの どう 如何 人物 名前 方法 事情 理由 関係 続柄 happen".split()
)
# Hiragana straight after a kanji is an ending, unless a particle comes between.
KANA_RUN = re.compile("(?:(?<![ぁ-ゖ㐀-鿿々])|(?<=[㐀-鿿々][のはがをにと]))[ぁ-ゖー]{3,}|[ァ-ヺー]{3,}")


@dataclass(frozen=True)
class Term:
    """One thing asked about, and the keys that stand for it, each with how surely it does."""

    text: str
    keys: tuple[tuple[int, float], ...]
    is_gram: bool = False


@lru_cache(maxsize=256)
def search_terms(question: str, language: str) -> tuple[Term, ...]:
    text = ASKING.sub(" ", unicodedata.normalize("NFKC", question))
    terms: dict[object, Term] = {}
    words = [word for word in tokenize(text, language).words if word.terms]
    for word in [word for word in words if word.terms[0] not in ASKING_WORDS] or words:
        keys = tuple((term_key(term), _sureness(term, word.surface)) for term in word.terms if term[0] != GRAM)
        terms[word.terms[0]] = Term(word.surface, keys)
        terms |= {term: Term(term[1:], ((term_key(term), 1.0),), True) for term in word.terms if term[0] == GRAM}
    if language == "ja":
        # The dictionary may cut a reading anywhere, so each run of kana is also tried whole against the ruby.
        for run in KANA_RUN.findall(text):
            for kana in dict.fromkeys((run, re.sub("(?:とは|って|[はがをにのとでも]).{0,5}$", "", run))):
                if len(kana) > 2 and not any(fold(term.text) == fold(kana) for term in terms.values()):
                    terms[kana] = Term(kana, ((term_key(READING + fold(kana)), 0.6),))
    if language in UNSPACED:
        keys_, places = character_grams(text.replace("何", " ").replace("誰", " "))
        terms |= {key: Term(text[at], ((key, 1.0),), True) for key, at in zip(keys_.tolist(), places, strict=True)}
    return tuple(terms.values())


def _sureness(term: str, surface: str) -> float:
    if term[0] == READING:
        # Short readings have many homophones, unless the question itself gave only the sound.
        return 0.9 if fold(surface) == term[1:] else 0.6 if len(term) > 3 else 0.2
    return 0.5 if term[0] == SYNONYM else 1.0
