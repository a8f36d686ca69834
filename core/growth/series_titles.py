"""What titles say of a series: which books may be its volumes, in what order, and what each is called."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import PureWindowsPath

from ..base.book import KANJI_NUMBER, SPELT_NUMBER, Book
from ..base.limits import KEPT_TITLES
from ..books.catalog import plain_title
from ..language import language_named

PLACES = {"上": 1, "前": 1, "中": 2, "下": 3, "後": 3}
VOLUME_MARK = re.compile(
    rf"[\s,:_(\[【〈-]*(?:(?i:\b(?:vol(?:ume)?|book|part)\b\.?)\s*(?P<named>{SPELT_NUMBER})\b.*"
    rf"|第?(?P<counted>{KANJI_NUMBER})[巻部編篇].*"
    rf"|(?:(?<![0-9.])(?P<digits>[0-9]{{1,3}})|(?<=[\s(【〈])(?P<bare>[一二三四五六七八九十]+|[IVX]+))[)\]】〉]?"
    r"|(?:(?<=[\s(【〈])|(?=.[巻編篇]))(?P<place>[上中下前後])[巻編篇]?[)】〉]?)$"
)
SUBTITLE_MARK = re.compile(r":\s|\s[-–—]\s|(?<=[^\x00-\x7f])\s")
# A name that recurs at one end of the titles: “… of Avalon”, “Nell Gray and the …”.
RECURRING = (re.compile(r"\b(?:of|in|to) ([A-Z]\w+)$"), re.compile(r"^([A-Z]\w+(?: [A-Z]\w+)?) (?:and the|of|in|at) "))
KINDS_OF_TITLE = re.compile(r"(?:The|An?|Adventures|Tales|Stories|Life|History|Letters)\b")
NUMBERED_FILE = re.compile("(?P<before>[^0-9]*)(?P<number>[0-9]{1,2})(?![0-9])")
NUMBERED_VOLUME = {"ja": "第{number}巻", "en": "Volume {number}"}


def series_among(books: Iterable[Book]) -> list[list[Book]]:
    """Books of one author and language whose titles look like a series, each group in its likeliest order."""
    groups: dict[tuple[str, str, bool, str], list[Book]] = defaultdict(list)
    for book in books:
        for stem in _stems(book):
            groups[plain_title(book.author), book.language, book.private, stem].append(book)
    taken: set[str] = set()
    found = []
    for group in sorted(groups.values(), key=len, reverse=True):
        free = [book for book in group if book.id not in taken]
        # Several books under one name are editions or namesakes, and not volumes.
        if len({plain_title(book.full_title) for book in free}) == len(free) > 1:
            found.append(_in_order(free))
            taken |= {book.id for book in free}
    return found


def series_title(books: Sequence[Book]) -> str:
    """What the titles share, or else the first one's."""
    shared = [stem for stem in _stems(books[0]).items() if all(stem[0] in _stems(book) for book in books)]
    return shared[0][1] if shared and not books[0].volumes else books[0].title


def volume_titles(books: Sequence[Book]) -> list[str]:
    uses = Counter(book.title for book in books)
    titles = [book.subtitle or book.title if uses[book.title] > 1 else book.title for book in books]
    if len(set(titles)) == len(titles):
        return titles
    numbered = NUMBERED_VOLUME.get(books[0].language, NUMBERED_VOLUME["en"])
    return [numbered.format(number=at + 1) for at in range(len(books))]


def _stems(book: Book) -> dict[str, str]:
    """What its series may be called: as it is compared, and as it is written."""
    return _stems_of_title(book.title, bool(book.author))


@lru_cache(KEPT_TITLES)
def _stems_of_title(title: str, has_author: bool) -> dict[str, str]:
    title = unicodedata.normalize("NFKC", title)
    stems = [VOLUME_MARK.sub("", title)]
    if has_author:  # or these would say too little
        stems.append(SUBTITLE_MARK.split(title)[0])
        names = [found[1] for pattern in RECURRING if (found := pattern.search(title))]
        stems += [name for name in names if not KINDS_OF_TITLE.match(name)]
    return {plain_title(stem): stem for stem in stems if stem.strip()}


def _in_order(books: list[Book]) -> list[Book]:
    """By the titles' numbers, or by the files', or else as they were added. What is joined already comes first."""
    for numbers in ([_number_in_title(book) for book in books], _numbers_of_files(books)):
        if len(set(numbers)) == len(books):
            books = [books[numbers.index(number)] for number in sorted(numbers)]
            break
    return sorted(books, key=lambda book: not book.volumes)


def _number_in_title(book: Book) -> int:
    """0 if it has none, as a first volume often has not."""
    for words in (book.title, f" {book.subtitle}"):
        if found := VOLUME_MARK.search(unicodedata.normalize("NFKC", words)):
            number = next(filter(None, found.groups()))
            return PLACES.get(number) or language_named(book.language).number(number) or 0
    return 0


def _numbers_of_files(books: list[Book]) -> list[int]:
    """0 unless their names are alike up to a number."""
    names = [NUMBERED_FILE.match(PureWindowsPath(book.source).stem) for book in books]
    are_alike = len({name and name["before"] for name in names}) == 1
    return [int(name["number"]) if name and are_alike else 0 for name in names]
