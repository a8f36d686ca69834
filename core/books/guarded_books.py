"""One user's books, each cut at its guard. It is how a question reaches a book other than its own."""

from collections.abc import Mapping, Sequence

from ..base.book import Book
from .catalog import Listing
from .loader import BookLoader
from .view import View


class GuardedBooks:
    def __init__(self, loader: BookLoader, positions: Mapping[str, int], listing: Listing | None = None) -> None:
        self._loader = loader
        self._positions = positions
        self._fixed = listing

    def as_they_stand(self) -> "GuardedBooks":
        """For a moment's work on many books, during which the store is not asked whether they have changed."""
        return GuardedBooks(self._loader, self._positions, self._listing())

    def all(self) -> dict[str, Book]:
        books = self._listing().books
        return books | {book: books[book].cut(until) for book, until in self._positions.items() if book in books}

    def id_of(self, name: str) -> str:
        return self._loader.catalog.find(name).id

    def view(self, book: str) -> View:
        return self._loader.view(book, self._positions.get(book), self._listing().entries.get(book))

    def is_guarded(self, book: str) -> bool:
        return book in self._positions

    def with_terms(self, terms: Sequence[str], limit: int) -> list[str]:
        """The likeliest books to hold these words."""
        return self._visible(self._loader.store.books_with(terms, self._with_hidden(limit)))[:limit]

    def near(self, embedder: str, vector: Sequence[float], limit: int) -> list[str]:
        return self._visible(self._loader.store.books_near(embedder, vector, self._with_hidden(limit)))[:limit]

    def _with_hidden(self, limit: int) -> int:
        """The store searches other people's private books too."""
        listing = self._listing()
        return limit + len(listing.every) - len(listing.entries)

    def _visible(self, books: list[str]) -> list[str]:
        entries = self._listing().entries
        return [book for book in books if book in entries]

    def _listing(self) -> Listing:
        return self._fixed or self._loader.catalog.listing()
