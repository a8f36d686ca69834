"""What a book's text becomes, once it is known what a file is to it."""

import re
from dataclasses import replace
from itertools import pairwise

from ..base.alignment import align
from ..base.book import Chapter
from ..books.catalog import plain_title
from ..formats.episodes import HEADING_WITHIN, is_numbered
from ..language import language_named
from .comparing import LEAST_NEWS, Comparison, is_named_by_its_file
from .editions import Edition, joined, spliced, with_text_of

FRONT_HEADING = re.compile(r"contents|synopsis|summary|^characters$|目次|もくじ|あらすじ|登場人物", re.I)


def next_edition(stored: Edition, volume: int, comparison: Comparison, file: Edition) -> Edition:
    """`comparison` is with that volume."""
    pieces = list(stored.pieces)
    piece = pieces[volume]
    match comparison.finding_when_told:
        case "later":
            pieces[volume] = _with_known_front_matter(piece, file)
        case "overlapping":
            pieces[volume] = spliced(piece, (len(piece.text), len(piece.text)), file, comparison.news)
        case "mended":
            pieces[volume] = spliced(piece, comparison.shared, file)
        case _ if _is_a_volume(file, pieces[-1]):
            pieces.append(file)
        case _:
            place = _place_by_number(pieces[-1], file)
            pieces[-1] = spliced(pieces[-1], (place, place), file)
    return joined(stored.book, pieces) if len(pieces) > 1 else pieces[0]


def headed(file: Edition) -> Edition:
    """An episode starts a chapter: at its own heading, or else under its title."""
    book = file.book
    lines = [line.strip() for line in file.text.split("\n") if line.strip()][:HEADING_WITHIN]
    if len(book.inner_chapters) > 1 or any(chapter.title in lines for chapter in book.chapters):
        return file
    title = next(filter(is_numbered, lines), book.title)
    return replace(file, book=replace(book, chapters=(Chapter(title, 0), *(c for c in book.chapters if c.start))))


def _with_known_front_matter(stored: Edition, file: Edition) -> Edition:
    """A new synopsis or table of contents would stand before every guard, and tell of the new episodes."""
    known, new = map(_story_start, (stored, file))
    if known is not None and new is not None:
        front = file.text[:new]
        if len(front.strip()) - align(stored.text[:known], front).matched >= LEAST_NEWS:
            return spliced(stored, (known, len(stored.text)), file, new)
    return with_text_of(stored.book, file)


def _story_start(edition: Edition) -> int | None:
    return next((chapter.start for chapter in edition.book.chapters if not FRONT_HEADING.search(chapter.title)), None)


def _numbers(edition: Edition) -> dict[Chapter, int]:
    number = language_named(edition.book.language).chapter_number
    return {chapter: found for chapter in edition.book.inner_chapters if (found := number(chapter.title))}


def _is_a_volume(file: Edition, last: Edition) -> bool:
    """It has several chapters, and their numbers start again, or they have none and it has a title of its own."""
    if len(file.book.inner_chapters) < 2:
        return False
    if numbers := list(_numbers(file).values()):
        return numbers[0] == 1
    return plain_title(file.book.full_title) != plain_title(last.book.full_title) and not is_named_by_its_file(
        file.book
    )


def _place_by_number(stored: Edition, file: Edition) -> int:
    """The end, unless its number fills a gap in the book's."""
    first = next(iter(_numbers(file).values()), 0)
    gaps = pairwise(_numbers(stored).items())
    return next((after.start for (_, low), (after, high) in gaps if low < first < high), len(stored.text))
