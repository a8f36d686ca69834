"""One user's books, each cut at its guard. It is how a question reaches a book other than its own."""

from collections.abc import Mapping, Sequence

from ..base.book import Book
from .loader import BookLoader
from .view import View


class GuardedBooks:
    def __init__(self, loader: BookLoader, positions: Mapping[str, int]) -> None:
        self._loader = loader
        self._positions = positions

    def all(self) -> dict[str, Book]:
        entries = self._loader.catalog.entries().items()
        return {book: entry.book.cut(self._positions.get(book, entry.book.length)) for book, entry in entries}

    def id_of(self, name: str) -> str:
        return self._loader.catalog.find(name).id

    def view(self, book: str) -> View:
        return self._loader.view(book, self._positions.get(book))

    def is_guarded(self, book: str) -> bool:
        return book in self._positions

    def with_terms(self, terms: Sequence[str], limit: int) -> list[str]:
        """The likeliest books to hold these words."""
        return self._visible(self._loader.store.books_with(terms, self._with_hidden(limit)))[:limit]

    def near(self, embedder: str, vector: Sequence[float], limit: int) -> list[str]:
        return self._visible(self._loader.store.books_near(embedder, vector, self._with_hidden(limit)))[:limit]

    def _with_hidden(self, limit: int) -> int:
        """The store searches other people's private books too."""
        return limit + len(self._loader.catalog.hidden())

    def _visible(self, books: list[str]) -> list[str]:
        entries = self._loader.catalog.entries()
        return [book for book in books if book in entries]
