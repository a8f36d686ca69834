"""Numbered episodes in a zip, which are one book. They are kept as a zip of their own, so that it can be read again."""

import io
import zipfile
from contextlib import suppress

from ..base import limits
from ..base.errors import InputError
from .archive import Archive, is_zip
from .chapters.unmarked_headings import NAMED, TIGHT, TITLED, is_heading
from .document import CHAPTER_LEVEL, Document, Line
from .episode_names import shared_title
from .file_names import file_name, suffix_of
from .omissions import letters
from .single_file import read_single

SERIAL_MARK = b"Yomitoki: episodes in order"  # the zip's comment, which is its last bytes
HEADING_WITHIN = 3  # lines. The book's title and author may stand above it.
TITLED_AS_PAGES = (".html", ".htm", ".xhtml", ".md", ".markdown", ".docx", ".pdf")  # their title may be the episode's


def are_one_story(files: dict[str, bytes]) -> bool:
    """Not if they show themselves to be whole books: by their credits, authors, titles or chapters."""
    authors = set()
    titles = set()
    first_chapters = []
    readable = 0
    for name, data in files.items():
        with suppress(InputError):
            document = read_single(data, name)
            if document.credits:
                return False
            readable += 1
            authors.add(document.author)
            chapters = [line.text.strip() for line in document.lines if NAMED.fullmatch(line.text.strip())]
            first_chapters += chapters[:1] if chapters[1:] else []
            if suffix_of(name) not in TITLED_AS_PAGES and not is_numbered(document.title):
                titles.add(document.title)
    starts_over = len(set(first_chapters)) < len(first_chapters)
    return readable > 0 and len(authors - {""}) <= 1 and len(titles - {""}) <= 1 and not starts_over


def pack_serial(files: dict[str, bytes]) -> bytes:
    """With no dates, so that the same episodes give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = SERIAL_MARK
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def is_serial(data: bytes) -> bool:
    return is_zip(data) and data.endswith(SERIAL_MARK)


def read_serial(data: bytes, encoding: str) -> Document:
    archive = Archive(data)
    book = Document([])
    episodes: dict[str, Document] = {}
    errors = []
    size = 0
    for name in archive.members:
        try:
            episodes[name] = read_single(archive.read(name), name, encoding)
        except InputError as error:
            errors.append(error)
            book.omissions.missing.append(name)
            continue
        size += sum(len(line.text.strip()) for line in episodes[name].lines)
        limits.check_book(size)
    if not episodes:
        raise errors[0] if errors else InputError("The file is empty.")
    book.title = _agreed({episode.title for episode in episodes.values()}) or shared_title(list(archive.members))
    book.author = _agreed({episode.author for episode in episodes.values()} - {""})
    book.encoding = _agreed({episode.encoding for episode in episodes.values()})
    for name, episode in episodes.items():
        book.omissions.include(episode.omissions)
        if any(letters(line.text) for line in episode.lines):
            title = episode.title if episode.title not in ("", book.title) else file_name(name).stem
            book.lines += [*_headed(episode.lines, title), Line("")]
        else:
            book.omissions.missing.append(name)
    return book


def _agreed(values: set[str]) -> str:
    return next(iter(values)) if len(values) == 1 else ""


def is_numbered(text: str) -> bool:
    return is_heading(text) or bool(TIGHT.fullmatch(text) or TITLED.fullmatch(text))


def _headed(lines: list[Line], title: str) -> list[Line]:
    """An episode starts a chapter: at its own heading, or else under its title."""
    filled = [line for line in lines if line.text.strip()]
    for line in filled:
        text = line.text.strip()
        if not line.heading and (is_numbered(text) if line is filled[0] else NAMED.fullmatch(text)):
            line.heading = text
    if any(line.heading for line in filled[:HEADING_WITHIN]):
        return lines
    return [Line(title, heading=title, level=CHAPTER_LEVEL), *lines]
