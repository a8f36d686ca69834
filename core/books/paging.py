"""A book laid out for reading: its pages, who is on each, and every passage about someone."""

import re
from bisect import bisect_left
from itertools import pairwise

from ..base.citations import block_quote
from ..base.markup import escape_markdown
from ..base.spreadsheet import to_csv
from ..base.types import Entity, Range, Span
from ..models.windows import windows
from .view import View

PAGE_LENGTH = 9000  # Japanese characters
LONG_PARAGRAPH = 400
SCRAP = 200  # front matter shorter than this shares the first chapter's page


def pages_of(view: View) -> list[Range]:
    """Of the whole book, so that they stay the same as the reader goes on. A long chapter takes several."""
    whole = view.shelf.view(view.id)

    def cut() -> list[Range]:
        starts = [chapter.start for chapter in whole.book.chapters]
        edges = [0, *starts[bool(starts) and starts[0] < SCRAP :], whole.until]
        sentences, paragraphs = whole.index.starts.tolist(), [line.end() for line in re.finditer("\n", whole.text)]
        size = int(PAGE_LENGTH * view.language.script.scale)
        return [page for start, end in pairwise(edges) for page in windows(start, end, size, sentences, paragraphs)]

    return whole.derived("pages", 0, cut)


def cast_in(view: View, start: int, end: int) -> list[tuple[Entity, int]]:
    """The characters named in a range, with how often, the most prominent first."""
    counts = [(e, bisect_left(e.spans, (end, 0)) - bisect_left(e.spans, (start, 0))) for e in view.graph.characters]
    return sorted(((e, n) for e, n in counts if n), key=lambda item: -item[1] * item[0].importance / item[0].mentions)


def passages_about(view: View, entity: Entity) -> list[Span]:
    """Every paragraph that names the entity, or the sentences of a long one, with neighbours joined."""
    runs: list[Range] = []
    for span in entity.spans:
        start, end = view.text.rfind("\n", 0, span[0]) + 1, view.text.find("\n", span[1]) % (view.until + 1)
        if end - start > LONG_PARAGRAPH * view.language.script.scale:
            start, end = view.sentence_around(*span)
        if runs and not view.text[runs[-1][1] : start].strip():
            start = runs.pop()[0]
        runs.append((start, end))
    return [view.span(*run) for run in runs]


def passages_csv(view: View, entity: Entity) -> str:
    book = view.book
    rows = [(book.title, book.chapter_label(p.start), p.start, p.end, p.text) for p in passages_about(view, entity)]
    return to_csv(("book", "chapter", "start", "end", "passage"), rows)


def passages_markdown(view: View, entity: Entity) -> str:
    source = ", ".join(filter(None, [view.book.author, view.book.title, view.book.credits.partition("\n")[0]]))
    quotes = [block_quote(passage, view.book) for passage in passages_about(view, entity)]
    return "\n\n".join([f"# {escape_markdown(entity.name)}", escape_markdown(source), *quotes]) + "\n"
