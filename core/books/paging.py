"""A book laid out for reading: its pages, and who is on each."""

import re
from bisect import bisect_left
from itertools import pairwise

from ..base.book import Range
from ..base.story_graph import Entity
from ..models.text_windows import windows
from .view import View

PAGE_LENGTH = 9000  # Japanese characters
SCRAP = 200  # front matter shorter than this shares the first chapter's page


def pages_of(whole: View) -> list[Range]:
    """Of the whole book, so that they stay the same as the reader goes on. A long chapter takes several."""

    def cut() -> list[Range]:
        sentences = whole.index.starts.tolist()
        paragraphs = [line.end() for line in re.finditer("\n", whole.text)]
        size = int(PAGE_LENGTH * whole.language.script.scale)
        chapters = pairwise([0, *_page_breaks(whole), whole.until])
        return [page for start, end in chapters for page in windows(start, end, size, sentences, paragraphs)]

    return whole.derived("pages", cut, bytes_each=0)


def _page_breaks(whole: View) -> list[int]:
    """A heading with nothing under it, such as a part's, shares the next chapter's page."""
    chapters = whole.book.chapters
    joined = {
        after.start for one, after in pairwise(chapters) if whole.text[one.start : after.start].strip() == one.title
    }
    joined |= {first.start for first in chapters[:1] if first.start < SCRAP}
    return [chapter.start for chapter in chapters if chapter.start not in joined]


def cast_in(view: View, start: int, end: int) -> list[tuple[Entity, int]]:
    """The characters named in a range, with how often, the most prominent first."""
    counts = [(e, bisect_left(e.spans, (end, 0)) - bisect_left(e.spans, (start, 0))) for e in view.graph.characters]
    return sorted(((e, n) for e, n in counts if n), key=lambda item: -item[1] * item[0].importance / item[0].mentions)


def names_in(view: View, start: int, end: int) -> list[tuple[Range, Entity]]:
    """Each place in a range where a character is named, in order. Of two that overlap, the longer."""
    found = [
        (span, entity)
        for entity in view.graph.characters
        for span in entity.spans[bisect_left(entity.spans, (start, 0)) : bisect_left(entity.spans, (end, 0))]
        if view.text[slice(*span)] not in view.language.first_person
    ]
    kept: list[tuple[Range, Entity]] = []
    for span, entity in sorted(found, key=lambda item: (item[0][0], -item[0][1])):
        if not kept or kept[-1][0][1] <= span[0]:
            kept.append((span, entity))
    return kept
