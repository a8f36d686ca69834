"""Where one scene ends and the next begins. Only the text nearby decides, so no correction moves it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..base.book import Range
from .definition import Language

# In Japanese characters.
SCRAP = 80  # a line this short, such as the heading of a part, goes with what follows
SHORTEST = 900
SHORTEST_MARKED = 150
LONGEST = 5000
COMPARED = 700  # on each side of a break
PARAGRAPH = re.compile(r"^[^\n]*\S[^\n]*", re.M)
ORNAMENT = re.compile(r"\s*(?:[*＊◇◆☆★○●□■※×†#~=─―-]\s*)+")
OPENS_WITH_SPEECH = re.compile(r"\s*[「『“\"‘'（(―—]")
NAME_LIKE = re.compile(r"(?<=[a-z,;] )[A-Z][a-z]{2,}|[ァ-ヺー]{3,}|[㐀-鿿々]{2,}(?=[はがもさ君])")
# What speaks for a break. The share of names that change adds up to 1.
MARKED = 3.0
MOVES_ON = 1.0
ENOUGH = 1.6


def scene_ranges(text: str, chapters: Sequence[int], language: Language) -> list[Range]:
    edges = [0]
    for at, start in enumerate(chapters):
        before = text[edges[-1] : start].strip()
        is_a_title_page = not at and len(before) < SHORTEST_MARKED * language.script.scale
        is_a_heading = len(before) < SCRAP * language.script.scale and "\n" not in before
        if not is_a_title_page and not is_a_heading:
            edges.append(start)
    breaks = [at for chapter in pairwise([*edges, len(text)]) for at in _breaks_in(chapter, text, language)]
    return [(start, end) for start, end in pairwise(sorted([*edges, *breaks, len(text)])) if text[start:end].strip()]


def _breaks_in(chapter: Range, text: str, language: Language) -> list[int]:
    """The likeliest first, as long as each leaves room for a scene. A scene that is too long takes a weaker one."""
    scale = language.script.scale
    edges = list(chapter)
    for score, at in sorted(_candidates(chapter, text, language), reverse=True):
        after = bisect_left(edges, at)
        room = min(at - edges[after - 1], edges[after] - at)
        is_too_long = edges[after] - edges[after - 1] > LONGEST * scale
        if room >= (SHORTEST_MARKED if score >= MARKED else SHORTEST) * scale and (score >= ENOUGH or is_too_long):
            edges.insert(after, at)
    return edges[1:-1]


def _candidates(chapter: Range, text: str, language: Language) -> Iterator[tuple[float, int]]:
    reach = int(COMPARED * language.script.scale)
    for previous, paragraph in pairwise(PARAGRAPH.finditer(text, *chapter)):
        at = paragraph.start()
        if ORNAMENT.fullmatch(previous[0]):
            yield MARKED, at
        elif not OPENS_WITH_SPEECH.match(paragraph[0]) and not ORNAMENT.fullmatch(paragraph[0]):
            before = set(NAME_LIKE.findall(text, max(at - reach, chapter[0]), at))
            after = set(NAME_LIKE.findall(text, at, min(at + reach, chapter[1])))
            change = len(before ^ after) / (len(before | after) + 1)
            yield change + MOVES_ON * bool(language.scene_opening.match(paragraph[0])), at
