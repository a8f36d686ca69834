"""Whether an answer holds the expected one: whole words and numbers, in any width, kana or numerals."""

import re
import unicodedata
from typing import NamedTuple

from ..language import LANGUAGES, asked_in
from ..language.folding import fold

UNIT = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?|[a-zà-ɏа-я]+|[^\W_]")
ARTICLE = re.compile(r"^(?:the|an?) +(?=\w)", re.I)
YES_OR_NO = re.compile(r"(?:yes|no|はい|いいえ)\W*")
SCRIPTS = re.compile(r"[ぁ-ゖ]{2}|[ァ-ヺー]{2}|[々㐀-鿿]{2}")  # a word may go on across such a pair
COUNTERS = "人つ日"  # which make one word with their number


class Unit(NamedTuple):
    """A number, a word of a spaced language, or else one character."""

    value: str
    start: int
    end: int


def holds(answer: str, expected: str) -> bool:
    """Every item of a list that is parted by 、 must be there."""
    answer, expected = (unicodedata.normalize("NFKC", text).strip() for text in (answer, expected))
    units = _units(answer)
    items = [[unit.value for unit in _units(ARTICLE.sub("", item.strip()))] for item in expected.split("、")]
    if not any(items):
        return bool(expected) and expected in answer
    # Any sentence may hold a "no".
    starts = range(1 if is_yes_or_no(expected) else len(units))
    return all(any(_stands_at(item, units[at : at + len(item)], answer) for at in starts) for item in items if item)


def is_yes_or_no(expected: str) -> bool:
    return bool(YES_OR_NO.fullmatch(fold(expected)))


def _stands_at(item: list[str], units: list[Unit], answer: str) -> bool:
    if [unit.value for unit in units] != item:
        return False
    counted = item[-1].isdigit() and answer[units[-1].end :].startswith(tuple(COUNTERS))
    return is_edge(answer, units[0].start) and (counted or is_edge(answer, units[-1].end))


def is_edge(text: str, at: int) -> bool:
    """Whether a word may begin or end here."""
    return not at or not SCRIPTS.match(text, at - 1) or at in asked_in(text)[0].tokenize(text).starts


def _units(text: str) -> list[Unit]:
    amounts = [Unit(str(value), *span) for language in LANGUAGES.values() for *span, value in language.amounts(text)]
    rest = list(fold(text))
    for amount in amounts:
        rest[amount.start : amount.end] = " " * (amount.end - amount.start)
    others = [Unit(found[0].replace(",", ""), *found.span()) for found in UNIT.finditer("".join(rest))]
    return sorted(amounts + others, key=lambda unit: unit.start)
