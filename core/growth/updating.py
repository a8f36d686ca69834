"""Adding a file that may continue a book in the library, and undoing that."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from ..base.alignment import align
from ..base.book import Book
from ..base.errors import InputError, Message, say
from ..base.progress import Progress
from ..books.add_and_edit import Added, add_draft, stored_as
from ..books.deriving import Draft
from ..books.loader import BookLoader
from ..books.text_marks import every_mark, marks_of
from ..store.damage import DamagedError
from ..store.protocols import Entry, changed_meanwhile
from .comparing import Comparison, Finding
from .editions import (
    Edition,
    dump_editions,
    edition_of,
    stored_edition,
    stored_editions,
    with_text_of,
)
from .news import news_in
from .next_edition import headed, next_edition
from .relocation import Move, Relocation, start_of_news
from .rewriting import Rewriter

BOOKS_COMPARED = 3
CHANGING: tuple[Finding, ...] = ("later", "revised", "overlapping")
OLDER = say("This is an older download, or a part of the book. Nothing was changed.")


@dataclass(frozen=True)
class Placing:
    """What the user has said of where a file belongs."""

    to: str = ""  # a book's id
    separate: bool = False
    private: bool = False
    encoding_given: bool = False


class UnsureError(InputError):
    """Nothing has been added. The user must say whether the file updates this book."""

    def __init__(self, book: Book) -> None:
        super().__init__(
            "It may belong to {title}, but its text does not show that it is a later download.", title=book.title
        )
        self.book = book

    def about(self, name: str) -> InputError:
        return self


@dataclass(frozen=True)
class _Likeness:
    book: Book
    volume: int
    comparison: Comparison


class Updater:
    def __init__(self, loader: BookLoader, rewriter: Rewriter, placing: Placing) -> None:
        self._loader = loader
        self._user = loader.catalog.user
        self._rewriter = rewriter
        self._placing = placing

    def keep(self, draft: Draft, progress: Progress) -> Added:
        placing = self._placing
        draft = replace(draft, book=replace(draft.book, owner=self._user.id, private=placing.private))
        if placing.to:
            return self._update(placing.to, draft, progress)
        is_known = bool(stored_as(self._loader, draft, placing.encoding_given))
        like = None if placing.separate or is_known else self._likest(draft)
        finding = like.comparison.finding if like else "other"
        if like and finding == "older":
            return _unchanged(like.book, draft, OLDER)
        if like and self._user.may_change(like.book.owner):
            if finding == "unsure":
                raise UnsureError(like.book)
            if finding in CHANGING:
                return self._update(like.book.id, draft, progress)
        added = add_draft(self._loader, draft, placing.encoding_given, progress)
        if like and finding in CHANGING:
            remark = say(
                "It continues {title}, which only its owner or an administrator can update, so it was added apart.",
                title=like.book.title,
            )
            return replace(added, remark=remark)
        return added

    def _likest(self, draft: Draft) -> _Likeness | None:
        file = edition_of(draft)
        found = []
        for book in self._candidates(draft):
            with suppress(DamagedError):
                stored = stored_edition(self._loader.store, self._loader.current(book))
                found.append(_likeness(stored, file))
        related = [like for like in found if like.comparison.finding not in ("other", "copy")]
        return max(related, key=lambda like: like.comparison.in_common, default=None)

    def _candidates(self, draft: Draft) -> list[str]:
        """A private file never changes a shared book, and nobody's file another's private one."""
        marks = set(every_mark(draft.body.text))
        shared: Counter[str] = Counter()
        for book, entry in self._loader.catalog.entries().items():
            is_open = self._user.owns(entry.book.owner) if entry.book.private else not draft.book.private
            is_a_namesake = entry.book.title == draft.book.title
            if is_open and (count := len(marks.intersection(self._marks(entry).split())) + is_a_namesake):
                shared[book] = count * (1 + len(marks) * is_a_namesake)
        return [book for book, _ in shared.most_common(BOOKS_COMPARED)]

    def _marks(self, entry: Entry) -> str:
        """A book from an earlier release has none until it is brought up to date."""

        def read() -> str:
            with suppress(DamagedError):
                return marks_of(entry.book, self._loader.store.part(entry.book.id, "text").decode())
            return ""

        return entry.stamp.marks or self._loader.cache.get((entry.book.id, entry.stamp, "marks"), 0, read)

    def _update(self, book: str, draft: Draft, progress: Progress) -> Added:
        """It is compared again once it is held, since another process may have been first."""
        file = headed(edition_of(draft)) if self._placing.to else edition_of(draft)
        with self._rewriter.holding(book) as (stored,):
            like = _likeness(stored, file)
            finding = like.comparison.finding_when_told
            if finding == "other" and not self._placing.to:
                raise changed_meanwhile()
            earlier = [piece.text for before in self._previous(book) for piece in before.pieces]
            if finding == "older" or file.text in earlier:
                return _unchanged(stored.book, draft, OLDER)
            new = next_edition(stored, like.volume, like.comparison, edition_of(draft) if finding == "later" else file)
            if new.text == stored.text or file.text in stored.text:
                return _unchanged(stored.book, draft, None)
            move = _move(stored, new)
            self._rewriter.rewrite(Relocation([move]), progress, {"previous": dump_editions([stored])})
        grown = replace(move.new.book, source=draft.book.source)
        remark = news_in(grown, move.news) or _other_change(stored.book, grown)
        return Added(grown.source, grown, None, False, draft.left_out, draft.warnings, updated=True, remark=remark)

    def _previous(self, book: str) -> tuple[Edition, ...]:
        with suppress(DamagedError):  # it is about to be replaced
            return stored_editions(self._loader.store, book, "previous")
        return ()


def undo_update(loader: BookLoader, rewriter: Rewriter, book: str, progress: Progress) -> Book:
    """What users have made since stays, as far as its words do."""
    with rewriter.holding(book) as (stored,):
        previous = next(iter(stored_editions(loader.store, book, "previous")), None)
        if previous is None:
            raise InputError("{title} has no update to undo.", title=stored.book.title)
        details = replace(stored.book, subtitle=previous.book.subtitle, former_ends=previous.book.former_ends)
        restored = with_text_of(details, previous)
        had_grown = len(stored.book.former_ends) > len(previous.book.former_ends)
        kept = (0, stored.book.former_ends[-1] if had_grown else len(stored.text))
        move = Move(stored, restored, kept, align(stored.text[: kept[1]], restored.text), len(restored.text))
        rewriter.rewrite(Relocation([move]), progress)
    return restored.book


def _likeness(stored: Edition, file: Edition) -> _Likeness:
    """To the volume that has most of the file."""
    each = [_Likeness(stored.book, at, Comparison(piece, file)) for at, piece in enumerate(stored.pieces)]
    return max(each, key=lambda like: (like.comparison.finding_when_told != "other", like.comparison.in_common))


def _unchanged(book: Book, draft: Draft, remark: Message | None) -> Added:
    return Added(draft.book.source, replace(book, source=draft.book.source), known=True, remark=remark)


def _other_change(before: Book, after: Book) -> Message:
    if len(before.chapters) == len(after.chapters):
        return say("Its text is revised, with nothing new at the end.")
    return say("It had {before} chapters, and now has {after}.", before=len(before.chapters), after=len(after.chapters))


def _move(stored: Edition, new: Edition) -> Move:
    offsets = align(stored.text, new.text)
    news = start_of_news(offsets, stored, new)
    ends = [min(offsets.end(end), news) for end in stored.book.former_ends] + [news] * (news < len(new.text))
    grown = replace(new, book=replace(new.book, former_ends=tuple(ends)))
    return Move(stored, grown, (0, len(stored.text)), offsets, news)
