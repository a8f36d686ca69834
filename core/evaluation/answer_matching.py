"""Whether an answer holds the expected one: whole words and numbers, in any width, kana or numerals."""

import re
import unicodedata
from typing import NamedTuple

from ..language import LANGUAGES, asked_in
from ..language.spelling_folds import fold

UNIT = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?|[a-zà-ɏа-я]+|[^\W_]")
ARTICLE = re.compile(r"^(?:the|an?) +(?=\w)", re.I)
YES_OR_NO = re.compile(r"(?:yes|no|はい|いいえ)\W*")
SCRIPTS = re.compile(r"[ぁ-ゖ]{2}|[ァ-ヺー]{2}|[々㐀-鿿]{2}")  # a word may go on across such a pair
BETWEEN_ITEMS = re.compile(r"[、;]|,(?! \d{4}\b)| and | & |(?<=[^ぁ-ゖ])(?:と|および|及び)(?=お?[^ぁ-ゖ])")
PLACE_LABEL = re.compile(
    r"(?<!the )\b(?:chapters?|chaps?\.|chs?\.|parts?|volumes?|book|pages?|sections?) [\w-]+"
    r"(?:(?:, | and )\d+(?! ?[a-z]))*"
    r"|第[\d〇一二三四五六七八九十百]+[章話部巻節]|[\d一二三四五六七八九十]+章",
    re.I,
)
ASKS_FOR_A_PLACE = re.compile(r"\bwh(?:ich|at) (?:chapter|part|volume|page|section)|(?:何|どの)[章話部巻節]", re.I)
DECLINE = re.compile(
    "(?:本文(?:から|に|で)は?、?)?(?:[分わ判解]か?(?:りません|らない)|不明(?:です)?|(?:回答|判断)(?:不[能可]|できません|なし)"
    "|答えられません|(?:記[述載]|該当|答え)[はが]?(?:なし|ない|ありません)|書かれてい(?:ない|ません))"
    "|unknown|unanswerable|no answer|n/a|i (?:do not|don't) know|cannot be (?:determined|answered)"
    "|not (?:stated|mentioned|found|specified|known|given)(?: in the (?:book|text))?",
    re.I,
)
COUNTERS = "人つ日"  # which make one word with their number


class Unit(NamedTuple):
    """A number, a word of a spaced language, or else one character."""

    value: str
    start: int
    end: int


def holds(answer: str, expected: str, question: str = "") -> bool:
    """Every item of a list must be there, in any order."""
    answer, expected = (unicodedata.normalize("NFKC", text).strip() for text in (answer, expected))
    units = _units(answer)
    if not PLACE_LABEL.search(expected) and not ASKS_FOR_A_PLACE.search(question):
        units = _without_place_numbers(units, answer)
    items = [[unit.value for unit in _units(ARTICLE.sub("", item.strip()))] for item in _items(expected)]
    if not any(items):
        return bool(expected) and expected in answer
    # Any sentence may hold a "no".
    starts = range(1 if is_yes_or_no(expected) else len(units))
    return all(any(_stands_at(item, units[at : at + len(item)], answer) for at in starts) for item in items if item)


def _items(expected: str) -> list[str]:
    """The "and" of "a hundred and two", and the comma of 1,000, part nothing."""
    amounts = [range(unit.start, unit.end) for unit in _units(expected) if unit.value.isdigit()]
    return BETWEEN_ITEMS.sub(
        lambda found: found[0] if any(found.start() in amount for amount in amounts) else "\n", expected
    ).split("\n")


def _without_place_numbers(units: list[Unit], answer: str) -> list[Unit]:
    """In "12 times in chapter 2" the 2 says where. It is the answer only if no other number is given."""
    labels = [range(*found.span()) for found in PLACE_LABEL.finditer(answer)]
    rest = [unit for unit in units if not (unit.value.isdigit() and any(unit.start in label for label in labels))]
    return rest if any(unit.value.isdigit() for unit in rest) else units


def is_a_decline(expected: str) -> bool:
    """Whether the expected answer says that there is none."""
    return bool(DECLINE.fullmatch(unicodedata.normalize("NFKC", expected).replace("’", "'").strip(' .。「」"')))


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
