"""What an outside assistant may do in the library: read, with the agent's tools, up to each guard.

Each docstring of a tool is what the assistant is told.
"""

import inspect
from collections.abc import Callable
from typing import Any

from ..answering.agent.agent_state import AgentState, bounded
from ..answering.agent.graph_tools import GraphTools
from ..answering.agent.text_tools import TextTools
from ..answering.answer_context import ReadingContext
from ..answering.llm.verify_quotes import MOST_QUOTES, places_quoted
from ..base.citations import citation
from ..base.errors import InputError
from ..books.guarded_books import GuardedBooks
from ..books.view import View
from ..models.embedders import Embedder
from ..models.local_encoder import local_encoder
from ..retrieval.query import Query
from .access import LibraryAccess
from .reading_state import ReadingState

Tool = Callable[..., str]
BOOKS_A_PAGE = 50
LONGEST_TITLE = 100
OF_TEXT = (TextTools.search, TextTools.find, TextTools.read, TextTools.outline, TextTools.calculate)
OF_GRAPH = (GraphTools.people, GraphTools.ties, GraphTools.speech, GraphTools.scenes)


class AssistantTools:
    def __init__(self, access: LibraryAccess) -> None:
        self._access = access
        self._reading = ReadingState(access)

    def all(self) -> list[Tool]:
        lent = [self._lent(TextTools, tool) for tool in OF_TEXT] + [self._lent(GraphTools, tool) for tool in OF_GRAPH]
        return [self.books, *lent, self.check_quotes]

    def books(self, containing: str = "", page: int = 1) -> str:
        """The library: each book's id, title, author and length. `containing` is part of a title or an author."""
        guards = self._reading.guards()
        wanted = containing.casefold()
        lines = [
            f"{book.id} | {book.title[:LONGEST_TITLE]} | {book.author[:LONGEST_TITLE]} | {book.language} | "
            + (f"guarded: only @0 to @{guards[book.id]} can be read" if book.id in guards else f"@0 to @{book.length}")
            for book in self._reading.books().values()
            if wanted in f"{book.title} {book.author}".casefold()
        ]
        first = (max(page, 1) - 1) * BOOKS_A_PAGE
        head = f"{len(lines)} books; page {max(page, 1)} of {max(-(-len(lines) // BOOKS_A_PAGE), 1)}"
        return bounded("\n".join([head, *lines[first : first + BOOKS_A_PAGE]]))

    def check_quotes(self, quotes: list[str], book: str = "") -> str:
        """Verifies up to 20 quotations, and gives the book's exact words and a citation for each. Show only those."""
        if not 0 < len(quotes) <= MOST_QUOTES:
            raise InputError("Give from 1 to {most} quotes.", most=MOST_QUOTES)
        view = self._view(book)
        return bounded("\n".join(f"{number}. {_checked(quote, view)}" for number, quote in enumerate(quotes, 1)))

    def _lent(self, owner: Callable[[AgentState], object], method: Tool) -> Tool:
        """A tool of the agent's, as a function. Each call starts afresh, so it meets the guard as it then stands."""

        def tool(**arguments: Any) -> str:
            state = self._state(arguments.pop("book", "") if "book" in signature.parameters else None)
            return bounded(method(owner(state), **arguments))

        signature = inspect.signature(method)
        _, *parameters = signature.parameters.values()
        tool.__name__ = method.__name__
        tool.__doc__ = method.__doc__
        tool.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        return tool

    def _state(self, book: str | None) -> AgentState:
        """`book` is None for a tool that reads none."""
        views = {view.id: view for view in ([] if book is None else [self._view(book)])}
        query = Query("", embedder=self._ready_embedder())
        library = GuardedBooks(self._access.loader, self._reading.guards())
        return AgentState(ReadingContext(query, list(views.values()), views.__getitem__, True, library))

    def _view(self, book: str) -> View:
        books = self._access.books()
        if not book and len(books) != 1:
            raise InputError("Give book: an id or a title, as the tool books lists them.")
        return self._reading.view(book or books[0].id)

    def _ready_embedder(self) -> Embedder | None:
        """Nothing is downloaded, and no server is asked."""
        model = self._access.vector_model()
        return self._access.embedder() if model and local_encoder(model).is_downloaded() else None


def _checked(quote: str, view: View) -> str:
    """A quote from beyond the guard gets the same words as an invented one, or it would be given away."""
    parts = places_quoted(quote, view)
    if not parts:
        return f"NOT FOUND in the text{' so far' * view.is_cut}, or too short to check. Do not quote it."
    whole = view.span(parts[0].start, parts[-1].end)  # what an ellipsis leaves out may reverse the sense
    verdict = "ONLY IN PIECES. Quote from the whole, which is" if parts[1:] else "found"
    return f"{verdict}: [{citation(view.book, whole.start, whole.end)}] {' '.join(whole.text.split())}"
