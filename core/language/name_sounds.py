"""How alike two names sound, when one is in kana and the other in Latin letters."""

import re
import unicodedata

from rapidfuzz import fuzz

from .spelling_folds import fold

# To the spelling of Unicode's names for kana, with long vowels short.
AS_KANA_SPELLS = {
    "sh": "sy",
    "ch": "ty",
    "j": "zy",
    "([stz])yi": r"\1i",
    "tsu": "tu",
    "fu": "hu",
    "d([iu])": r"z\1",
    "m(?=[bp])": "n",
    "wo|o[uh](?![aeiou])": "o",
    r"(.)\1": r"\1",
}
# What is left of a foreign name in kana: its consonants, as a Japanese ear groups them.
AS_HEARD = {
    "ph": "f",
    "t?ch": "t",
    "[ts]h|c(?=[eiy])|d?g(?=[eiy])|[zj]": "s",
    "ck|[cq]": "k",
    "x": "ks",
    "wh": "w",
    "gh|(?<=[aeiou])r+(?![aeiouy])|(?<=[aeiou])[hw](?![aeiou])": "",
    "l": "r",
    "v": "b",
    "f": "h",
    "m(?=[bp])": "n",
    "^[aeiouwy]+": "a",
    "(?<!^)[aeiouwy]": "",
    r"(.)\1": r"\1",
}
CONSONANTS_SHARE = 0.7  # of a foreign name's likeness. Its vowels only tell apart those with the same consonants.


def romanised(kana: str) -> str:
    letters = ""
    for character in fold(kana):
        kind, _, sound = unicodedata.name(character, "").lower().rpartition(" ")
        if kind == "hiragana letter":
            letters += sound
        elif kind == "hiragana letter small" and sound != "tu":
            letters = letters[:-1] + sound
    return letters


def likeness(kana: str, latin: str, is_foreign: bool) -> float:
    """Out of 100."""
    plain = re.sub("[^a-z]", "", unicodedata.normalize("NFKD", latin).lower())
    spelt = fuzz.ratio(_rewritten(romanised(kana), AS_KANA_SPELLS), _rewritten(plain, AS_KANA_SPELLS))
    if not is_foreign:
        return spelt
    heard = fuzz.ratio(_rewritten(romanised(kana), AS_HEARD), _rewritten(plain, AS_HEARD))
    vowels = fuzz.ratio(romanised(kana), plain.replace("l", "r"))
    return max(spelt, CONSONANTS_SHARE * heard + (1 - CONSONANTS_SHARE) * vowels)


def _rewritten(letters: str, rules: dict[str, str]) -> str:
    for pattern, replacement in rules.items():
        letters = re.sub(pattern, replacement, letters)
    return letters
