"""Numbers in digits or kanji."""

import re

from kanjize import kanji2number

NUMERAL = "[0-9０-９〇一二三四五六七八九十百千]+"
AMOUNT = re.compile(f"(?=[0-9０-９]*+[〇一二三四五六七八九十百千万億]){NUMERAL}(?:[万億](?:{NUMERAL})?)*")
HEADING_NUMBER = re.compile(
    rf"(?:第|その|其の?)((?>{NUMERAL}))(?![版刷号])|[（(]?({NUMERAL})(?:[）)章話\s.．、]|の{NUMERAL}$|$)"
)


def amounts(text: str) -> list[tuple[int, int, int]]:
    values = ((*found.span(), read_number(found[0])) for found in AMOUNT.finditer(text))
    return [(start, end, value) for start, end, value in values if value is not None]


def read_number(numeral: str) -> int | None:
    try:
        return int(kanji2number(numeral))
    except ValueError:
        return None


def chapter_number(heading: str) -> int | None:
    """The 3 of 第三章, （三）, その三 and 三　岬の宿, but not of 三人の客 or 第三版の序."""
    found = HEADING_NUMBER.match(heading)
    return read_number(found[1] or found[2]) if found else None
