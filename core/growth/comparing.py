"""What a file is to a book in the library. The text decides, and titles can only raise a doubt."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import PureWindowsPath
from typing import Literal

from ..base.alignment import align, sentences_in
from ..base.book import Book
from ..books.catalog import plain_title
from ..formats.file_names import suffix_of
from ..language import language_named
from .editions import Edition
from .relocation import LONGEST_AFTERWORD, LONGEST_LAST_LINE, SHORTEST_PASSAGE, start_of_news

Finding = Literal[
    "later",  # the book, and more
    "revised",  # the same episodes, with small changes
    "overlapping",  # the book's last episodes, and more
    "older",  # nothing that the book lacks
    "mended",  # some of its episodes, with small changes
    "unsure",
    "copy",  # the same story in another form
    "other",
]
# As shares of a text.
MOST_OF_IT = 0.8
NEARLY_ALL = 0.95
HALF = 0.5
# In characters.
FRONT_MATTER = 5000
LONGEST_CUT = 1500  # that a light revision makes
LEAST_IN_COMMON = 30
LITTLE_IN_COMMON = 1000
LEAST_NEWS = 10
DOWNLOAD_MARKS = re.compile(r"[\W\d_]+")
COPY_MARK = re.compile(r"\(\d+\)$|[\W_]*20\d\d\W?\d\d\W?\d\d$")  # that a browser or a downloader adds


@dataclass(frozen=True)
class Side:
    """One of the two texts, and how much of it the other has."""

    edition: Edition
    share: float
    head: int  # characters before the first that both have
    numbers: list[int]  # of its chapters


class Comparison:
    def __init__(self, stored: Edition, file: Edition) -> None:
        offsets = align(stored.text, file.text)
        self.in_common = offsets.matched
        first = offsets.matches[0] if offsets.matches else None
        self._stored = self._side(stored, first.old if first else len(stored.text))
        self._file = self._side(file, first.new if first else len(file.text))
        self.news = start_of_news(offsets, stored, file)  # in the file
        self._gained = len(file.text[self.news :].strip())
        self._lost = len(stored.text[start_of_news(offsets.reversed(), file, stored) :].strip()) if first else 0
        self.shared = (first.old, offsets.matches[-1].old_end) if first else (0, 0)  # in the stored text
        cuts = (after.old - before.old_end for before, after in pairwise(offsets.matches))
        self._lacks_a_passage = max(cuts, default=0) > LONGEST_CUT or self._lost > LONGEST_AFTERWORD

    @cached_property
    def finding(self) -> Finding:
        if not self._shares_sentences:
            return "unsure" if self._takes_up_the_numbers else "other"
        finding = self._by_the_text()
        has_little_to_go_by = self.in_common < LITTLE_IN_COMMON and not self._has_like_file_name
        return "other" if has_little_to_go_by and not self._is_plain(finding) else finding

    def _is_plain(self, finding: Finding) -> bool:
        """Two versions of a very short text are kept apart, unless one plainly goes on from the other."""
        shorter, longer = sorted((side.edition.text.strip() for side in (self._stored, self._file)), key=len)
        has_next_chapter = finding == "later" and self._is_same_format and self._numbers_go_on
        is_a_prefix = finding in ("older", "later") and longer.startswith(shorter)
        return finding == "overlapping" or has_next_chapter or is_a_prefix

    def _by_the_text(self) -> Finding:
        if self._starts_alike:
            return self._from_the_same_start()
        if self._takes_up_the_end:
            return "overlapping" if self._is_named_alike else "other"
        if not self._is_named_alike:
            return "other"
        if self._is_contained:
            return "older"
        return "unsure" if self._is_mostly_shared and self._has_same_name else "other"

    @property
    def finding_when_told(self) -> Finding:
        """Once a user has said that the file belongs to this book, whatever its title."""
        if not self._shares_sentences:
            return "other"
        if self._is_contained and not self._starts_alike:
            return "mended"
        if self.finding == "older" or (self._is_contained and self._lost >= LEAST_NEWS):
            return "older"
        if self._takes_up_the_end and not self._starts_alike:
            return "overlapping"
        return "later" if self._stored.share >= HALF and self._has_same_first_number else "other"

    @property
    def _is_contained(self) -> bool:
        """It may end with an afterword of its own, but not with another version of the book's last chapter."""
        stored, file = (side.edition.book.chapters for side in (self._stored, self._file))
        own_end = LONGEST_AFTERWORD if len(file) < len(stored) else SHORTEST_PASSAGE
        has_its_chapters = set(self._file.numbers) <= set(self._stored.numbers) or not self._stored.numbers
        return self._file.share >= MOST_OF_IT and self._gained <= min(self._lost, own_end) and has_its_chapters

    def _from_the_same_start(self) -> Finding:
        more_chapters = len(self._file.edition.book.chapters) - len(self._stored.edition.book.chapters)
        has_more = self._gained >= max(self._lost, LEAST_NEWS) and (self._is_same_format or self._numbers_go_on)
        if self._stored.share >= MOST_OF_IT and has_more:
            return self._with_more_text(more_chapters)
        if self._is_contained and self._lost >= LEAST_NEWS and (self._is_same_format or self._numbers_stop_short):
            is_a_prefix = self._is_named_alike and (more_chapters < 0 or self._gained < LEAST_NEWS)
            if is_a_prefix or self._numbers_stop_short:
                return "older"
        if not self._has_same_name or not self._is_mostly_shared:
            return "other"
        if not self._is_same_format and not self._numbers_go_on:
            return "copy"
        is_revised = min(self._stored.share, self._file.share) >= NEARLY_ALL
        return "revised" if is_revised and not more_chapters and not self._lacks_a_passage else "unsure"

    def _with_more_text(self, more_chapters: int) -> Finding:
        """Two tales may open alike and end apart. More chapters, or the book's very end, show that this is one."""
        has_the_end = self._lost < LEAST_NEWS or (self._lost <= LONGEST_LAST_LINE and self._gained > SHORTEST_PASSAGE)
        goes_on = more_chapters > 0 or (not more_chapters and has_the_end)
        if (self._numbers_go_on and not self._has_another("author")) or (goes_on and self._is_named_alike):
            return "unsure" if self._lacks_a_passage else "later"
        return "unsure" if more_chapters > 0 or self._has_same_name else "other"

    def _side(self, edition: Edition, head: int) -> Side:
        number = language_named(edition.book.language).chapter_number
        numbers = filter(None, (number(chapter.title) for chapter in edition.book.inner_chapters))
        return Side(edition, self.in_common / len(edition.text), head, list(numbers))

    @cached_property
    def _shares_sentences(self) -> bool:
        """Word for word, and each counted once, so that two tales told by one formula are not one."""
        stored, file = ({one.letters for one in sentences_in(side.edition.text)} for side in (self._stored, self._file))
        shared, *own = (sum(map(len, sentences)) for sentences in (stored & file, stored, file))
        enough = shared >= HALF * min(*own, self.in_common)
        return enough and self.in_common >= LEAST_IN_COMMON

    @property
    def _starts_alike(self) -> bool:
        is_front_matter = max(self._stored.head, self._file.head) <= min(FRONT_MATTER, self.in_common)
        chapters_begun = sum(chapter.start <= self._stored.head for chapter in self._stored.edition.book.inner_chapters)
        return is_front_matter and chapters_begun <= 1 and self._has_same_first_number

    @property
    def _has_same_first_number(self) -> bool:
        return len({side.numbers[0] for side in (self._stored, self._file) if side.numbers}) <= 1

    @property
    def _takes_up_the_end(self) -> bool:
        starts_within = self._file.head <= min(FRONT_MATTER, self.in_common // 2)
        reaches_the_end = self.in_common >= MOST_OF_IT * (len(self._stored.edition.text) - self._stored.head)
        repeats_a_chapter = set(self._file.numbers[:1]) <= set(self._stored.numbers) or not self._stored.numbers
        return starts_within and reaches_the_end and repeats_a_chapter and self._gained >= max(self._lost, LEAST_NEWS)

    @property
    def _takes_up_the_numbers(self) -> bool:
        """Only the next episodes, under the book's own title and author."""
        stored, file = (side.edition.book for side in (self._stored, self._file))
        is_named_so = bool(file.author) and (stored.full_title, stored.author) == (file.full_title, file.author)
        return is_named_so and bool(self._file.numbers) and self._stored.numbers[-1:] == [self._file.numbers[0] - 1]

    @property
    def _is_mostly_shared(self) -> bool:
        return max(self._stored.share, self._file.share) >= HALF

    @property
    def _numbers_go_on(self) -> bool:
        return _goes_on(self._stored.numbers, self._file.numbers)

    @property
    def _numbers_stop_short(self) -> bool:
        return _goes_on(self._file.numbers, self._stored.numbers)

    @property
    def _is_same_format(self) -> bool:
        files = [side.edition.file for side in (self._stored, self._file)]
        return len({suffix_of(file.name) for file in files if file}) <= 1

    @property
    def _has_like_file_name(self) -> bool:
        names = (PureWindowsPath(side.edition.book.source).stem for side in (self._stored, self._file))
        return _one_holds_the_other(name.casefold() for name in names)

    @property
    def _is_named_alike(self) -> bool:
        books = [side.edition.book for side in (self._stored, self._file)]
        are_alike = _one_holds_the_other(plain_title(book.title) for book in books)
        only_one_is_titled = len(set(map(is_named_by_its_file, books))) > 1
        return (are_alike or only_one_is_titled) and not any(map(self._has_another, ("author", "subtitle")))

    @property
    def _has_same_name(self) -> bool:
        titles = {COPY_MARK.sub("", plain_title(side.edition.book.title)) for side in (self._stored, self._file)}
        return len(titles) == 1 and self._is_named_alike

    def _has_another(self, detail: str) -> bool:
        return len({plain_title(getattr(side.edition.book, detail)) for side in (self._stored, self._file)} - {""}) > 1


def is_named_by_its_file(book: Book) -> bool:
    return plain_title(book.title) == plain_title(PureWindowsPath(book.source).stem)


def _one_holds_the_other(names: Iterable[str]) -> bool:
    """Once the numbers and dates that downloads bear are left out."""
    shorter, longer = sorted((DOWNLOAD_MARKS.sub("", name) for name in names), key=len)
    return shorter in longer


def _goes_on(shorter: list[int], longer: list[int]) -> bool:
    """Whether the longer has the shorter's chapters, and then the next."""
    return bool(shorter) and longer[: len(shorter) + 1] == [*shorter, shorter[-1] + 1]
