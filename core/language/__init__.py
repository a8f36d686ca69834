"""Sentences, search terms and name candidates, for each language."""

import re
from collections import Counter

from ..base.errors import say
from .words import Tokens

FULLY_SUPPORTED = ("ja", "en")
WEAKER_LANGUAGE = say(
    "This book is in neither Japanese nor English. Search works, but the graph is poor until a model builds it."
)
UNSPACED = ("ja", "zh")
COMMONEST_WORDS = {
    "en": "the and of to was that he she is what who did with",
    "fr": "le les et des une est que il elle dans pas qui du",
    "de": "der die und das nicht ist ein sie er mit zu den",
    "es": "el los las y que una con por del se su",
    "it": "il che di non una per gli della è sono",
    "pt": "os não uma com para em ao da é",
    "nl": "het een van niet ik zijn op dat hij",
}


def detect_language(text: str) -> str:
    middle = len(text) // 2
    sample = text[:4000] + text[middle : middle + 8000]
    kana, han, hangul, cyrillic, latin, letters = (
        len(re.findall(pattern, sample))
        for pattern in ("[ぁ-ヺｦ-ﾝ]", "[㐀-鿿]", "[가-힣]", "[а-яА-Я]", "[A-Za-z]", r"[^\W\d_]")
    )
    # One of these characters says as much as several letters.
    if (kana + han + hangul) * 3 > latin:
        return "ko" if hangul > kana + han else "ja" if kana * 12 > han or han < 20 else "zh"
    if latin * 2 < letters:
        return "ru" if cyrillic * 2 > letters else "und"
    counts = Counter(re.findall(r"\w+", sample.lower()))
    return max(COMMONEST_WORDS, key=lambda code: sum(counts[word] for word in COMMONEST_WORDS[code].split()))


def tokenize(text: str, language: str) -> Tokens:
    if language == "ja":
        from .japanese.words import tokenize_japanese

        return tokenize_japanese(text)
    from .western import tokenize_western

    return tokenize_western(text, language)
