"""One page of a book, as it is set on the Read page."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise

import streamlit as st
from markupsafe import Markup

from core.base.book import Range
from core.facade.for_reading import Note, View, cast_in, names_in

from ..common.address import link
from ..common.markup import heading, highlighted, italics_in, quiet, reveal, stop_name, tag, text
from ..common.names import other_names
from ..common.session import distinct
from ..common.translation import t
from .card_dialog import card_address, link_to
from .note_panel import note_address
from .reading_place import Opened

CAST_SHOWN = 15
ALIASES_SHOWN = 3
HEADING_INDENT = 12  # a chapter that starts within this many characters of a line makes the line its heading
PARAGRAPH_GAP = 2  # characters that may lie between a paragraph and a guard set after it
LINE = re.compile(r".*\S.*")
RUBY = Markup("<ruby>{words}<rt>{reading}</rt></ruby>")
NAME = Markup('<a class="inside name" href="{address}">{words}</a>')
NOTE_MARK = Markup('<a class="inside name note-mark" href="{address}" title="{hint}" aria-label="{hint}">{sign}</a>')
PARAGRAPH = Markup('<p class="{style}" data-start="{start}">{words}</p>')
PAGE = Markup('<article class="page" lang="{language}" data-opened="{opened}">{paragraphs}</article>')


def page_names(view: View, pages: list[Range]) -> dict[int, str]:
    """Of the pages that the reader has reached."""
    reached = [min(end, view.until) for start, end in pages if start < max(view.until, 1)]
    return distinct({at: stop_name(view.book, end, view.outline.length) for at, end in enumerate(reached)})


def cast(view: View, start: int, end: int) -> None:
    rows = [
        tag(
            "div",
            "triple",
            tag("footer", "name", link_to(entity), f"×{count}"),
            quiet(entity.description.split(" / ")[0] or other_names(entity, ALIASES_SHOWN)),
        )
        for entity, count in cast_in(view, start, end)[:CAST_SHOWN]
    ]
    st.html(heading(t("In this chapter")) + (Markup().join(rows) or quiet(t("Nobody is named."))))


def as_html(
    view: View, page: Range, opened: Opened, found: list[Range], notes: Mapping[str, Note], scroll: bool, speakers: bool
) -> Markup:
    start, end = page
    spot = opened.scroll_to
    marks = [(opened.start, opened.end), *(at for at in found if start <= at[0] < end)]
    volumes = {volume.start: volume.title for volume in view.book.volumes}
    headings = {chapter.start for chapter in view.book.chapters if chapter.label != volumes.get(chapter.start)}
    anchor = _anchor(view, opened, start) if scroll else Markup()
    names = names_in(view, start, end)
    said = {s.start: s for s in view.graph.speeches if speakers and s.speaker and start <= s.start < end}
    hint = t("I have read up to here")
    paragraphs = []
    for line in LINE.finditer(view.text, start, end):
        if line.start() in volumes:
            paragraphs.append(tag("div", "volume", volumes[line.start()]))
        pieces: list[Markup] = []
        labelled = None
        italics = italics_in(view.span(*line.span()))
        own = [name for name in names if line.start() <= name[0][0] < line.end()]
        noted = {key: note for key, note in notes.items() if note.start < line.end() and line.start() < note.end}
        splits = [spot, *said, *(edge for span, _ in own for edge in span)]
        splits += [edge for note in noted.values() for edge in (note.start, note.end)]
        for first, last, reading in _runs(view, line.start(), line.end(), splits):
            if anchor and last > spot:
                pieces.append(anchor)
                anchor = Markup()
            within = (mark for mark in marks if mark[0] < last and mark[1] > first)
            words = highlighted(view.span(first, last), within, italics)
            if reading:
                words = RUBY.format(words=words, reading=text(reading))
            if (speech := said.get(first)) and speech.speaker != labelled:
                labelled = speech.speaker
                speaker = view.graph.by_id[speech.speaker or ""].name + ("?" if speech.inferred else "")
                pieces.append(tag("span", "speaker", speaker))
            named = next((entity for span, entity in own if span[0] < last and first < span[1]), None)
            if named:
                words = NAME.format(address=card_address(named), words=words)
            pieces += _with_notes(words, (first, last), noted)
        pieces.append(link("⚑", "#bookmark", hint, book=view.id, until=line.end()))
        style = _paragraph_style(view, line.start(), line.end(), headings)
        paragraphs.append(PARAGRAPH.format(style=style, start=line.start(), words=Markup().join(pieces)))
    return PAGE.format(language=view.book.language, opened=opened.start, paragraphs=Markup().join(paragraphs))


def _with_notes(words: Markup, run: Range, notes: Mapping[str, Note]) -> list[Markup]:
    """A highlight ends in a sign that opens its note."""
    over = {key: note for key, note in notes.items() if note.start < run[1] and run[0] < note.end}
    signs = [
        NOTE_MARK.format(address=note_address(key), hint=note.note or t("Add a note"), sign="✎" if note.note else "+")
        for key, note in over.items()
        if note.end <= run[1]
    ]
    return [tag("span", "noted", words), *signs] if over else [words]


def _anchor(view: View, opened: Opened, page_start: int) -> Markup:
    """Its style says how far down the screen the spot comes to rest."""
    token = f"{view.id} {opened}"
    if opened.start == opened.scroll_to < opened.end:
        return reveal(token, "cited")
    if opened.scroll_to == page_start:
        return reveal(token, "top")
    return reveal(token)


def _paragraph_style(view: View, start: int, end: int, headings: set[int]) -> str:
    opening = range(start, min(start + HEADING_INDENT, end))
    if not headings.isdisjoint(opening):
        return "chapter"
    if view.is_cut and end >= view.until - PARAGRAPH_GAP:
        return "guarded"
    return ""


def _runs(view: View, start: int, end: int, splits: list[int]) -> list[tuple[int, int, str]]:
    """A line cut at each ruby, and at each split that is not inside one."""
    near = view.ruby[bisect_left(view.ruby, (start,)) : bisect_left(view.ruby, (end,))]
    readings = {(first, last): reading for first, last, reading in near if last <= end}
    free = [at for at in splits if start < at < end and not any(first < at < last for first, last in readings)]
    edges = sorted({start, end, *free, *(edge for bounds in readings for edge in bounds)})
    return [(first, last, readings.get((first, last), "")) for first, last in pairwise(edges)]
