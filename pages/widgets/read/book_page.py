"""One page of a book, as it is set on the Read page."""

import re
from bisect import bisect_left
from itertools import pairwise

import streamlit as st

from core.base.types import Range
from core.books.paging import cast_in
from core.books.shelf import View
from core.retrieval.find import find_text

from ..common.controls import one_page
from ..common.language import t
from ..common.links import BOOKMARK, link
from ..common.markup import heading, highlighted, quiet, quote, reveal, stop_name, tag, text
from ..common.session import Session, distinct

RESULTS_A_PAGE = 20
CAST_SHOWN = 15


def page_names(view: View, pages: list[Range]) -> dict[int, str]:
    """Of the pages that the reader has reached."""
    reached = [min(end, view.until) for start, end in pages if start < max(view.until, 1)]
    return distinct({at: stop_name(view.book, end, view.entry.book.length) for at, end in enumerate(reached)})


def search(session: Session, view: View, wanted: str) -> list[Range]:
    if not wanted.strip():
        return []
    found = view.derived(("found", wanted), 1, lambda: find_text(wanted, view))
    with st.expander(t("Found: {count}", count=len(found)), expanded=True):
        results = st.container()
        quotes = [quote(session, view.sentence_span(*at), [at]) for at in one_page(found, RESULTS_A_PAGE)]
        results.html(tag("div", "scroll short", *quotes) if found else quiet(t("Nothing found.")))
    return found


def cast(view: View, start: int, end: int) -> None:
    rows = [
        tag(
            "div",
            "triple",
            tag("footer", "name", link(entity.name, "Graph", book=view.id, entity=entity.id), f"×{count}"),
            quiet(entity.description.split(" / ")[0] or ", ".join(entity.aliases[:3])),
        )
        for entity, count in cast_in(view, start, end)[:CAST_SHOWN]
    ]
    st.html(heading(t("In this chapter")) + ("".join(rows) or quiet(t("Nobody is named."))))


def as_html(view: View, start: int, end: int, cited: Range, found: list[Range], token: str) -> str:
    """`cited` is highlighted, and the browser scrolls to it once for each token."""
    marks = [cited, *(at for at in found if start <= at[0] < end)]
    headings = {chapter.start for chapter in view.book.chapters}
    anchor, hint, paragraphs = reveal(token), t("I have read up to here"), []
    for line in re.compile(r".*\S.*").finditer(view.text, start, end):
        pieces: list[str] = []
        for first, last, reading in _runs(view, line.start(), line.end(), cited[0]):
            if anchor and last > cited[0]:
                pieces, anchor = [*pieces, anchor], ""
            words = highlighted(view.span(first, last), (at for at in marks if at[0] < last and at[1] > first))
            pieces.append(f"<ruby>{words}<rt>{text(reading)}</rt></ruby>" if reading else words)
        is_heading = any(at in headings for at in range(line.start(), line.start() + 12) if at < line.end())
        bookmark = link("⚑", BOOKMARK, hint, book=view.id, until=line.end())
        paragraphs.append(tag("p", "chapter" * is_heading, *pieces, bookmark))
    return f'<article class="page" lang="{view.language}">{"".join(paragraphs)}</article>'


def _runs(view: View, start: int, end: int, split: int) -> list[tuple[int, int, str]]:
    """A line cut at each ruby, and at `split` unless that is inside one."""
    near = view.ruby[bisect_left(view.ruby, (start,)) : bisect_left(view.ruby, (end,))]
    readings = {(first, last): reading for first, last, reading in near if last <= end}
    inside = start < split < end and not any(first < split < last for first, last in readings)
    edges = sorted({start, end, *[split] * inside, *(edge for bounds in readings for edge in bounds)})
    return [(first, last, readings.get((first, last), "")) for first, last in pairwise(edges)]
