"""An EPUB's chapters: from its table of contents, or from its headings where that is sparse or misleading."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from ...base.errors import InputError
from ..archive import Archive
from ..document import CHAPTER_LEVEL, Document, Line, one_line
from .marked_headings import NO_CHAPTER, tidy_headings
from .unmarked_headings import is_heading, mark_headings

# What a converter calls a piece that it knows nothing about.
MADE_UP = re.compile(r"unknown|untitled|(?:page|p\.) ?\d+|\d+ ?(?:ページ|頁)|[a-z_-]+_?0\d+|.*\.x?html?", re.I)
COVER = re.compile(
    r"\W*(?:(?:front )?cover(?: page)?|(?:half[ -]?)?title[ -]?page|(?:table of )?contents|表紙|カバー|本?扉|目次)\W*",
    re.I,
)
FEWEST_ENTRIES = 2  # in a table that is of any use
TELLING_SHARE = 0.5  # of its titles, at least


class ContentsEntry(NamedTuple):
    page: str | None
    anchor: str
    title: str
    depth: int


def mark_contents(
    document: Document, pages: dict[str, list[Line]], archive: Archive, path: str, items: list[etree._Element]
) -> None:
    lines = document.lines
    tidy_headings(lines, document.title)
    mark_headings(lines)
    listed = max((_placed(entries, pages) for entries in _tables(archive, path, items)), key=len, default={})
    titles = [entry.title for entry in listed.values() if not NO_CHAPTER.fullmatch(entry.title)]
    telling = {title for title in titles if not MADE_UP.fullmatch(title)}
    headings = [line for line in lines if line.heading]
    says_little = len(telling) < max(FEWEST_ENTRIES, len(titles) * TELLING_SHARE)
    if len(listed) < FEWEST_ENTRIES or (says_little and len(headings) > 1):
        return
    unlisted = [line for line in headings if id(line) not in listed]
    numbered = [line for line in unlisted if is_heading(line.heading)]
    # A table that lists only the parts, or that stops early, gets the rest from the text.
    deepest = max(entry.depth for entry in listed.values())
    added = {}
    lists_chapters = any(map(is_heading, titles[1:]))
    if len(numbered) > len(titles) or (len(numbered) == len(titles) and not lists_chapters):
        added = {id(line): deepest + 1 for line in numbered}
    added |= {id(line): deepest for line in _past_the_end(lines, listed)}
    for line in lines:
        if entry := listed.get(id(line)):
            line.heading = entry.title
            line.level = entry.depth
        elif id(line) in added:
            line.level = added[id(line)]
        else:
            line.heading = ""
            line.level = CHAPTER_LEVEL


def unmark_cover(lines: list[Line]) -> None:
    """Only at the front, since a chapter may bear any name. The page's text stays."""
    for line in lines:
        if line.heading and not COVER.fullmatch(line.heading):
            return
        line.heading = ""


def _past_the_end(lines: list[Line], listed: dict[int, ContentsEntry]) -> list[Line]:
    """The headings after the last chapter that is listed, if they are marked as that one is."""
    titles = {at: listed[id(line)].title for at, line in enumerate(lines) if id(line) in listed}
    chapters = [at for at, title in titles.items() if not NO_CHAPTER.fullmatch(title)]
    last = max(chapters or titles)
    rest = [line for line in lines[last + 1 :] if line.heading and line.level == lines[last].level]
    return [line for line in rest if lines[last].heading and not NO_CHAPTER.fullmatch(line.heading)]


def _placed(entries: list[ContentsEntry], pages: dict[str, list[Line]]) -> dict[int, ContentsEntry]:
    """By the identity of the line that each points at."""
    found: dict[int, ContentsEntry] = {}
    starts = {name: _anchor_places(lines) for name, lines in pages.items()}
    for entry in entries:
        if not entry.title or entry.page not in pages:
            continue
        lines = pages[entry.page]
        start = starts[entry.page].get(entry.anchor)
        if start is None:  # it points at nothing, or at the page alone
            named = (at for at, line in enumerate(lines) if line.text.split() == entry.title.split())
            top_is_taken = bool(lines) and id(lines[0]) in found
            start = next(named, 0) if entry.anchor or top_is_taken else 0
        line = next((lines[at] for at in range(start, len(lines)) if lines[at].text.strip()), None)
        if line and (id(line) not in found or entry.depth > found[id(line)].depth):
            found[id(line)] = entry
    return found


def _anchor_places(lines: list[Line]) -> dict[str, int]:
    return {anchor: at for at, line in enumerate(lines) for anchor in line.anchors}


def _tables(archive: Archive, path: str, items: list[etree._Element]) -> list[list[ContentsEntry]]:
    """EPUB 3's first, and then EPUB 2's."""
    tables = []
    for item in sorted(items, key=lambda item: "nav" not in item.get("properties", "")):
        is_nav = "nav" in item.get("properties", "").split()
        is_ncx = "ncx" in item.get("media-type", "") or item.get("href", "").endswith(".ncx")
        if (is_nav or is_ncx) and (name := archive.find(item.get("href", ""), path)):
            with suppress(InputError):  # the headings in the text will do
                root = archive.xml(name, forgiving=True)
                etree.strip_elements(root, "{*}rt", "{*}rp", with_tail=False)
                links = _nav_links(root) if is_nav else _ncx_links(root)
                tables.append([_entry(archive, name, *link) for link in links])
    return tables


Link = tuple[str, etree._Element, int]  # the address, what holds the title, and the depth


def _nav_links(root: etree._Element) -> list[Link]:
    navs = sorted(root.iterfind(".//{*}nav"), key=lambda nav: "toc" not in nav.attrib.values())
    links = [a for nav in navs[:1] for a in nav.iterfind(".//{*}a")]
    return [(a.get("href", ""), a, len(list(a.iterancestors("{*}li")))) for a in links]


def _ncx_links(root: etree._Element) -> list[Link]:
    return [
        (content.get("src", ""), label, len(list(content.iterancestors("{*}navPoint"))))
        for point in root.iterfind(".//{*}navPoint")
        if (content := point.find("{*}content")) is not None and (label := point.find("{*}navLabel")) is not None
    ]


def _entry(archive: Archive, table: str, address: str, label: etree._Element, depth: int) -> ContentsEntry:
    page, _, anchor = address.partition("#")
    title = one_line("".join(map(str, label.itertext())))
    return ContentsEntry(archive.find(page, table), unquote(anchor), title, depth)
