"""Plain text: Aozora Bunko's, a web novel's, or prose wrapped at a fixed width."""

import re
import unicodedata
from itertools import groupby, pairwise

from ...base import limits
from ..chapters.unmarked_headings import is_heading
from ..cleanup.aozora_notation import read_lines, visible_letters
from ..cleanup.gutenberg_boilerplate import END, START, START_WITHIN
from ..cleanup.typed_ruby import in_one_notation
from ..document import LINE_END, Document, joint
from ..length_check import check_length
from .aozora import is_aozora, read_aozora
from .web_novel import take_story

MOST_PADDING = 3  # notation and white space never make a text longer than so many times its book
NOTATION = re.compile("《[^《》\n]*+》|［＃[^［］\n]*+］|｜")
SENTENCE_END = re.compile(r"[.!?:。！？」』”’\"'…]\s*$")
# Telling a text that is wrapped at a fixed width.
WRAP_SAMPLE = 5000  # lines
WRAPPED_LENGTHS = range(50, 101)
BROKEN_SHARE = 0.4  # of the lines that another follows, above which the text is wrapped
# Its width is the length that this many lines in a hundred stay within.
WIDTH_PERCENTILE = 75
# As shares of the width.
WIDEST_VERSE = 0.85
FULL_LINE = 0.7


def read_text(text: str) -> Document:
    limits.check_book(len(text) // MOST_PADDING)
    check_length(text, NOTATION, keeps_blank_lines=True)
    sources = LINE_END.split(unicodedata.normalize("NFC", text))
    if is_aozora(sources):
        return read_aozora(sources)
    document = Document([])
    if not any(map(START.match, sources[:START_WITHIN])):  # whose header is read with its licence
        sources = take_story(sources, document)
    if _is_wrapped(sources):
        sources = _unwrap(sources)
    sources = [source if source.isascii() else in_one_notation(source, in_parentheses=True) for source in sources]
    document.lines = read_lines(sources, aozora="［＃" in text)
    document.omissions.visible = visible_letters("\n".join(sources)) + document.omissions.known.total()
    return document


def _is_wrapped(sources: list[str]) -> bool:
    pairs = pairwise(sources[:WRAP_SAMPLE])
    continued = [line.rstrip() for line, following in pairs if line.strip() and following.strip()]
    return sum(map(_breaks_off, continued)) > len(continued) * BROKEN_SHARE


def _breaks_off(line: str) -> bool:
    return len(line) in WRAPPED_LENGTHS and " " in line and not SENTENCE_END.search(line)


def _unwrap(sources: list[str]) -> list[str]:
    widths = sorted(len(source.rstrip()) for source in sources if source.strip())
    width = widths[len(widths) * WIDTH_PERCENTILE // 100]
    result: list[str] = []
    for filled, group in groupby(sources, key=lambda source: bool(source.strip())):
        block = [source.rstrip() for source in group]
        verse = all(source[:1].isspace() for source in block) and max(map(len, block)) < width * WIDEST_VERSE
        if not filled or verse:
            result += block
            continue
        parts = [block[0]]
        for previous, source in pairwise(block):
            if _continues(previous, source, width):
                gap = "" if re.search(r"\w-$", previous) else joint(previous, source)
                parts += [gap, source.lstrip()]
            else:
                parts += ["\n", source]
        result += "".join(parts).split("\n")
    return result


def _continues(previous: str, source: str, width: int) -> bool:
    if START.match(source) or END.match(source) or previous.endswith("***") or is_heading(source.strip()):
        return False
    # Had the next word fitted, the break was the author's.
    return len(previous) + len(source.split()[0]) > width * FULL_LINE or source.lstrip()[0].islower()
