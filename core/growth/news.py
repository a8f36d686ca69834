"""What has been added to a book, told by its count alone."""

import re

from ..base.book import Book
from ..base.errors import Message, say

AFTERWORD = re.compile("あとがき|後書き?|afterword|author.s note", re.I)


def news_in(book: Book, start: int) -> Message | None:
    """From this position on."""
    if start >= book.length:
        return None
    if volumes := sum(volume.start >= start for volume in book.volumes):
        return say("1 new volume") if volumes == 1 else say("{count} new volumes", count=volumes)
    story = [chapter for chapter in book.inner_chapters if not AFTERWORD.match(chapter.title)]
    if episodes := sum(chapter.start >= start for chapter in story):
        return say("1 new episode") if episodes == 1 else say("{count} new episodes", count=episodes)
    return say("{count} new characters of text", count=book.length - start)


def unread_news(book: Book, guard: int | None) -> Message | None:
    """What updates have added, of which the reader has yet to begin."""
    if guard is None or not book.former_ends:
        return None
    start = max(guard, book.former_ends[0])
    has_begun_the_last = start > book.former_ends[-1] and all(chapter.start < start for chapter in book.chapters)
    return None if has_begun_the_last else news_in(book, start)
