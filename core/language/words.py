"""A text as words, in the same shape for every language."""

from dataclasses import dataclass

# A search term starts with its kind.
WORD = "w"
READING = "r"
SYNONYM = "s"
GRAM = "g"


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """One object serves every occurrence of a word, so that work is done per word and not per token."""

    surface: str
    lemma: str
    tag: str
    terms: tuple[str, ...]
    reading: str = ""
    plain: str = ""  # uninflected, but spelt as the book spells it


@dataclass(frozen=True)
class Tokens:
    words: list[Word]
    starts: list[int]
