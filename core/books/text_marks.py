"""A few sentences by which a book is known again, without reading its text from the store."""

from zlib import crc32

from ..base.alignment import LONG_ENOUGH, sentences_in
from ..base.book import Book

AT_EACH_END = 6  # an older download has the first sentences, and one of only the latest episodes has the last
IN_BETWEEN = 8


def every_mark(text: str) -> list[str]:
    telling = (sentence.letters for sentence in sentences_in(text) if len(sentence.letters) >= LONG_ENOUGH)
    return [f"{crc32(letters.encode()):x}" for letters in telling]


def marks_of(book: Book, text: str) -> str:
    chosen = []
    for start, end in [(volume.start, volume.end) for volume in book.volumes] or [(0, len(text))]:
        marks = every_mark(text[start:end])
        chosen += [*marks[:AT_EACH_END], *marks[:: len(marks) // IN_BETWEEN + 1], *marks[-AT_EACH_END:]]
    return " ".join(dict.fromkeys(chosen))
