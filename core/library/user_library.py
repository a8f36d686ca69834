"""The library as one person sees and changes it. Every value is checked here before it is stored."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from ..answering import strategies
from ..answering.llm.summaries import summary_cost
from ..answering.questions.suggested_questions import questions_for
from ..base.book import Book
from ..base.digests import digest
from ..base.errors import InputError, Message, StoreError
from ..books.view import View
from ..graph.drawing.family_tree import draw_tree
from ..graph.drawing.network_picture import DrawnBook, Picture, draw
from ..graph.drawing.node_selection import Selection
from ..graph.gathering.corrections import Corrections
from ..retrieval.lookup.concordance import WordUse, concordance
from ..samples import sample_questions
from ..users.bookmarks import Bookmarks, Place
from .book_editor import BookEditor
from .chats import Chats
from .maintenance.damage_notices import Problem, problems_in
from .maintenance.maintenance_jobs import MaintenanceJobs
from .members import Members
from .model_setup import ModelSetup

if TYPE_CHECKING:
    from .api import Library

Preference = Literal[
    "book", "pinned", "conversation", "strategy", "fuller", "language", "speakers", "rerank", "cap", "set", "private"
]
PICTURE_BYTES = 100_000


class UserLibrary:
    def __init__(self, library: "Library") -> None:
        self.library = library
        self.person = library.person.id
        self.settings = library.settings
        self.shelving = BookEditor(library)
        self.chats = Chats(self)
        self.model_setup = ModelSetup(library)
        self.maintenance = MaintenanceJobs(library)
        self.members = Members(library)
        self._bookmarks = Bookmarks(library.store, self.person)

    @property
    def is_admin(self) -> bool:
        return self.library.person.is_admin

    def may_change(self, owner: str) -> bool:
        return self.library.person.may_change(owner)

    def books(self) -> dict[str, Book]:
        return {book.id: book for book in self.library.books()}

    def view(self, book: str, until: int | None = None) -> View:
        """The book up to this reader's guard, or to an earlier point."""
        limits = [limit for limit in (self.guards().get(book), until) if limit is not None]
        return self.library.view(book, min(limits, default=None))

    def corrections(self, book: str) -> Corrections:
        return self.library.corrections(self.view(book))

    def find(self, book: str, words: str) -> list[WordUse]:
        view = self.view(book)
        return view.derived(("found", words), 1, lambda: concordance(words, view))

    def picture(
        self, views: list[View], selection: Selection, by_community: bool, labels: Mapping[str, str]
    ) -> Picture:
        """Nodes stand where they will at the guard, so that they stay still as the story grows."""
        frames = [self.view(view.id) for view in views]

        def paint() -> Picture:
            subjects = [
                DrawnBook(v.graph, f.graph, v.quote_around, v.book.title) for v, f in zip(views, frames, strict=True)
            ]
            return draw(subjects, selection, by_community, lambda word: labels.get(word, word))

        state = [(view.id, view.until, view.entry.revision, view.book.title) for view in views + frames]
        return self.library.loader.cached(digest(repr((state, selection, by_community, labels))), PICTURE_BYTES, paint)

    def family_tree(self, view: View, person: str) -> Picture:
        return view.derived(("tree", person), 0, lambda: draw_tree(view.graph, person))

    def suggested_questions(self, book: str) -> list[str]:
        return sample_questions(self.library.book(book).title) or questions_for(self.view(book))

    def summary_cost(self, book: str) -> tuple[int, float | None]:
        """The tokens and dollars of having the model tell the story so far."""
        return summary_cost(self.library.chat(), self.view(book))

    def lacks(self, strategy: str) -> Message | None:
        return strategies.lacks(strategy, self.settings)

    def guards(self) -> dict[str, int]:
        """How far each guarded book may be seen. A position that cannot be read hides the whole book.

        A guard outlasts its book's removal or hiding, since saved answers still quote the book.
        """
        books = self.books()
        saved = self._bookmarks.positions.all()
        return {
            book: until or 0 for book, until in saved.items() if book not in books or (until or 0) < books[book].length
        }

    def set_guard(self, book: str, until: int | None) -> None:
        """None, or the end of the book, lifts the guard."""
        if until is None or self._offset(book, until) == self.library.book(book).length:
            self._bookmarks.positions.delete(book)
        else:
            self._bookmarks.positions.put(book, until)

    def place(self, book: str) -> Place | None:
        return self._bookmarks.places.get(book)

    def set_place(self, book: str, opened: int, reached: int) -> None:
        place = Place(self._offset(book, opened), self._offset(book, reached))
        with suppress(StoreError):  # a read-only library can still be read
            if place != self.place(book):
                self._bookmarks.places.put(book, place)

    def preferences(self) -> dict[str, str]:
        return {name: value for name, value in self._bookmarks.preferences.all().items() if value is not None}

    def prefer(self, name: Preference, value: str) -> None:
        with suppress(StoreError):
            if value != self._bookmarks.preferences.get(name):
                self._bookmarks.preferences.put(name, value)

    def problems(self) -> list[Problem]:
        return problems_in(self.library.loader, self._bookmarks, self.settings.home)

    def _offset(self, book: str, value: object) -> int:
        if type(value) is not int or not 0 <= value <= self.library.catalog.entry(book).book.length:
            raise InputError("That is not a place in this book.")
        return value
