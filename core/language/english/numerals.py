"""Numbers below a hundred in words, and any in digits or Roman numerals."""

import re

UNITS = (
    "one|first two|second three|third four|fourth five|fifth six|sixth seven|seventh eight|eighth nine|ninth ten|tenth "
    "eleven|eleventh twelve|twelfth thirteen|thirteenth fourteen|fourteenth fifteen|fifteenth sixteen|sixteenth "
    "seventeen|seventeenth eighteen|eighteenth nineteen|nineteenth"
)
TENS = "twenty|twentieth thirty|thirtieth forty|fortieth fifty|fiftieth sixty|sixtieth seventy eighty ninety"
WORDS = {word: at for at, words in enumerate(UNITS.split(), 1) for word in words.split("|")}
WORDS |= {word: at * 10 for at, words in enumerate(TENS.split(), 2) for word in words.split("|")}
ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}


def read_number(numeral: str) -> int | None:
    numeral = numeral.lower()
    if digits := re.fullmatch(r"(\d{1,9})(?:st|nd|rd|th)?", numeral):
        return int(digits[1])
    if re.fullmatch("(?=.)c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})", numeral):
        values = [ROMAN[letter] for letter in numeral]
        return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
    parts = re.split("[- ]", numeral)
    return sum(WORDS[part] for part in parts) if all(part in WORDS for part in parts) else None


def chapter_number(heading: str) -> int | None:
    found = re.match(r"chapter (?:the )?([a-z]+(?:-[a-z]+)?|\d+)|([\w-]+)(?:[.:)]|$)", heading, re.I)
    return read_number(found[1] or found[2]) if found else None
