"""Numbers in words, digits or Roman numerals."""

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
CARDINALS = "|".join(words.split("|")[0] for words in (*UNITS.split(), *TENS.split()))
SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
UNDER_100 = rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[- ])?(?:{CARDINALS})\b"
SCALE = rf"(?:[- ](?:{'|'.join(SCALES)})\b)+"
AMOUNT = re.compile(rf"\b(?:(?:a|{UNDER_100}){SCALE}(?:,? (?:and )?{UNDER_100}(?:{SCALE})?)*|{UNDER_100})", re.I)


def amounts(text: str) -> list[tuple[int, int, int]]:
    found = []
    for words in AMOUNT.finditer(text):
        total = 0
        group = 0
        for word in re.findall(r"\w+", words[0].lower()):
            if word == "hundred":
                group = max(group, 1) * 100
            elif word in SCALES:
                total = total + max(group, 1) * SCALES[word]
                group = 0
            else:
                group += WORDS.get(word, 0)
        found.append((*words.span(), total + group))
    return found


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
