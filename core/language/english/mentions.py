"""Runs of capitalised words that may be names."""

import re
from collections import Counter
from dataclasses import dataclass

from ..doc import Doc, Mention
from .lexicon import NOT_NAMES, PARTICLES, TITLES

CAPITAL = r"(?:[OD]['’]|Ma?c)?[A-ZÀ-Þ][a-zß-ÿ]+(?:-[A-Z][a-z]+)?"
RULERS = ("King", "Queen", "Prince", "Princess", "Duke", "Duchess", "Earl", "Count", "Countess")
RUN = re.compile(
    rf"(?<![\w'’-]\w)\b(?:(?:Mr|Mrs|Ms|Dr|St|Rev|Col|Capt|Mme|Mlle)\. +|"
    rf"{CAPITAL} (?:(?:{'|'.join(sorted(PARTICLES))}) )?){{0,5}}"
    rf"(?:(?:{'|'.join(RULERS)}) of )?{CAPITAL}(?![^\W_])"
)
ENDEARMENTS = ("Dear", "Dearest", "Poor", "The", "Cousin", "Little", "Old", "Young", "Honourable")


@dataclass(slots=True, eq=False, kw_only=True)
class NameUse(Mention):
    title: str = ""
    parts: tuple[str, ...] = ()


def find_mentions(doc: Doc[NameUse]) -> None:
    text = doc.text
    lower = Counter(re.findall(r"\b[a-z]+\b", text))
    inside = Counter(re.findall(rf"(?<=[a-z,;] ){CAPITAL}", text))
    for run in RUN.finditer(text):
        words, start = run[0].split(" "), run.start()
        opens = not re.search(r"[a-z,;] $", text[max(start - 2, 0) : start])
        while words and _is_no_name(words, opens, lower, inside):
            start += len(words.pop(0)) + 1
        if words:
            plain = [word.rstrip(".") for word in words if word]
            title = plain.pop(0) if plain[0] in TITLES else ""
            parts = tuple(word for word in plain if word.lower() not in PARTICLES)
            spoken = doc.quotation_at(start) is not None
            doc.mentions.append(NameUse(start, text[start : run.end()], spoken, title=title, parts=parts))


def _is_no_name(words: list[str], opens: bool, lower: Counter[str], inside: Counter[str]) -> bool:
    """Whether the first of these words is no part of a name. A sentence's opening word has a capital whatever it is."""
    word = words[0]
    if word.rstrip(".") in TITLES:
        return False
    if word.removesuffix("s") in TITLES:  # Captains Brown and Grey
        return True
    if not word[:1].isupper() or word in ENDEARMENTS or (word in NOT_NAMES and (opens or len(words) == 1)):
        return True
    unknown = not inside[word] and len(words) > 1 and word.endswith(("ing", "ly", "ed"))
    return opens and (lower[word.lower()] > inside[word] or unknown)
