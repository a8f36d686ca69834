"""The printed lines of a PDF's page, in reading order and without ruby."""

import re
import unicodedata
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ..chapters.unmarked_headings import is_heading
from ..document import CJK

# Vertical forms, ligatures, and the Kangxi radicals that fonts substitute for kanji.
GLYPHS = {
    code: unicodedata.normalize("NFKC", chr(code))
    for block in (range(0xFE10, 0xFE1A), range(0xFE30, 0xFE49), range(0xFB00, 0xFB07), range(0x2F00, 0x2FD6))
    for code in block
} | str.maketrans("︐︓︔︕︖︙︰︱︵︶︷︸﹇﹈\ufffe", "，：；！？…‥―（）｛｝［］-")
# PDFium joins a line that ends in a hyphen to the next, and marks the place with U+FFFE.
LINE = re.compile("[^\r\n\ufffe]+\ufffe?")
KANA_ONLY = re.compile(r"[ぁ-ヺー\s]+")
STRAY_SPACE = re.compile(f"(?<=[{CJK}―…]) +(?=[{CJK}―…])")
LETTER_SPACED = re.compile(r"(?:[A-Z] ){3,}[A-Z]\b")
RUBY_SIZE = 0.65  # of the text's, at most
SHORTEST_COLUMN = 3  # characters
COLUMN_STEEPNESS = 2  # how many times taller than wide a column is, at least
VERTICAL_SHARE = 0.5  # of a page's characters, above which it is read in columns
TIER_GAP = 1  # points


class Printed(NamedTuple):
    text: str
    size: float
    x: float  # of its first character
    top: float
    bottom: float
    is_column: bool


def page_lines(page: pdfium.PdfTextPage) -> list[str]:
    lines = []
    units = 0
    done = 0
    text = page.get_text_range()
    for found in LINE.finditer(text):
        # PDFium counts in UTF-16, where a character outside the BMP is two.
        first = units + _units(text[done : found.start()])
        units = first + _units(found[0])
        done = found.end()
        if found[0].strip():
            last = first + _units(found[0].rstrip()) - 1
            lines.append(_printed(page, found[0], first, last))
    sizes = [line.size for line in lines if not KANA_ONLY.fullmatch(line.text)]
    # Ruby comes as separate lines of small kana, which would break the sentence that they stand beside.
    small = median(sizes) * RUBY_SIZE if sizes else 0
    lines = [line for line in lines if not (0 < line.size < small and KANA_ONLY.fullmatch(line.text))]
    return [_without_stray_spaces(line.text) for line in _in_reading_order(lines)]


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _printed(page: pdfium.PdfTextPage, text: str, first: int, last: int) -> Printed:
    first, last = (raw.FPDFText_GetCharIndexFromTextIndex(page.raw, at) for at in (first, last))
    text = text.translate(GLYPHS).rstrip()
    size = raw.FPDFText_GetFontSize(page.raw, first)
    try:
        _, _, x, top = page.get_charbox(first, loose=True)
        _, bottom, last_x, _ = page.get_charbox(last, loose=True)
    except pdfium.PdfiumError:
        return Printed(text, size, 0, 0, 0, False)
    width = abs(x - last_x) + size
    is_column = len(text) >= SHORTEST_COLUMN and top - bottom > COLUMN_STEEPNESS * width
    return Printed(text, size, x, top, bottom, is_column)


def _in_reading_order(lines: list[Printed]) -> list[Printed]:
    """Vertical text is read tier by tier from the top, and in each tier from the right."""
    columns = [line for line in lines if line.is_column]
    if sum(len(line.text) for line in columns) <= sum(len(line.text) for line in lines) * VERTICAL_SHARE:
        return lines
    if all(one.x + one.size >= other.x or other.top < one.bottom for one, other in pairwise(columns)):
        return lines
    tiers: list[list[Printed]] = []
    floor = float("inf")
    for line in sorted(lines, key=lambda line: -line.top):
        if line.top < floor - TIER_GAP:
            tiers.append([])
        tiers[-1].append(line)
        floor = min(floor, line.bottom)
    return [line for tier in tiers for line in _from_the_right(tier)]


def _from_the_right(tier: list[Printed]) -> list[Printed]:
    """The pieces of one column may differ a little in where they stand."""
    columns: list[list[Printed]] = []
    for line in sorted(tier, key=lambda line: -line.x):
        if not columns or columns[-1][0].x - line.x > line.size / 2:
            columns.append([])
        columns[-1].append(line)
    return [line for column in columns for line in sorted(column, key=lambda line: -line.top)]


def _without_stray_spaces(text: str) -> str:
    """Wide spacing between characters is taken for spaces."""
    text = LETTER_SPACED.sub(lambda word: word[0].replace(" ", ""), text)
    return text if is_heading(text.strip()) and text.count(" ") == 1 else STRAY_SPACE.sub("", text)
