"""The one facade that the pages, the commands and other programs call.

Heavy modules are imported by the methods that need them, so that listing books stays instant.
"""

import copy
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..answering import strategies
from ..base import limits
from ..base.errors import NO_MODEL, InputError, ModelError
from ..base.settings import load_settings
from ..base.types import Answer, Book, Graph, Progress, Step, no_progress
from ..books.catalog import Catalog
from ..retrieval.options import Options
from ..store import open_store
from ..users.reader import Reader

if TYPE_CHECKING:
    from ..books.importing import Draft
    from ..books.shelf import Shelf, View
    from ..graph.building import Build, BuildReport, Estimate
    from ..graph.corrections import Corrections
    from ..models.chat import Chat
    from ..models.embedders import Embedder

Source = str | PathLike[str]


@dataclass(frozen=True)
class Added:
    """What became of one file, or of one member of a zip."""

    source: str
    book: Book | None = None
    error: InputError | None = None
    known: bool = False  # it was in the library already


class Library:
    """Settings are given by their names in lower case, without `YOMITOKI_`. The rest come from the environment."""

    def __init__(self, home: Source | None = None, **settings: Any) -> None:
        self.settings = load_settings(**({"home": Path(home)} if home else {})).changed(**settings)
        self.store = open_store(self.settings)
        self.catalog = Catalog(self.store)
        self._shared: dict[str, Shelf] = {}
        self._want_vectors: Callable[[str], None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    # The public API, as documented in docs/commands.md.

    def add(self, source: Source, *, data: bytes | None = None, encoding: str = "") -> list[Added]:
        """Imports a file, an address, or `data` under that name. A refused book is reported, not raised."""
        from ..books.importing import read_draft
        from ..formats import unpack

        # A name that is not valid in the locale arrives with surrogates, which no store takes.
        given = fspath(source).encode("utf-8", "surrogateescape").decode("utf-8", "replace")
        results = []
        try:
            data, name = (data, given) if data is not None else _fetch(fspath(source), given)
            for member, content in unpack(data, name):
                try:
                    if isinstance(content, InputError):
                        raise content
                    results.append(self._store(read_draft(content, member, given, encoding)))
                except InputError as error:
                    inside = InputError("{name}: {reason}", name=member, reason=error.message)
                    results.append(Added(given, error=error if member == name else inside))
        except InputError as error:
            results.append(Added(given, error=error))
        return results

    def embed(self, book: str, *, progress: Progress = no_progress) -> None:
        """Makes the book's vectors, unless it has them or embeddings are off. `ask` does so when it must."""
        if embedder := self.embedder():
            self.shelf.embed(self.book(book).id, embedder, progress)

    def books(self) -> list[Book]:
        return [entry.book for entry in self.catalog.entries().values()]

    def book(self, book: str) -> Book:
        """By id or unambiguous title, as in every other method."""
        return self.catalog.find(book)

    def text(self, book: str) -> str:
        return self.store.part(self.book(book).id, "text").decode()

    def remove(self, book: str) -> None:
        self.store.remove_book(self.book(book).id)

    def graph(self, book: str, *, until: int | None = None) -> Graph:
        return self.view(book, until).graph

    def estimate(self, book: str, *, until: int | None = None) -> "Estimate":
        return self._build(book, until).estimate()

    def build(
        self,
        book: str,
        *,
        until: int | None = None,
        max_tokens: int | None = None,
        progress: Progress = no_progress,
        stop: threading.Event | None = None,
    ) -> "BuildReport":
        build = self._build(book, until)
        try:
            return build.run(progress, stop or threading.Event(), max_tokens)
        finally:
            if build.book.id in self.catalog.entries():
                self.shelf.mirror(build.book.id)

    def ask(
        self,
        question: str,
        *,
        book: str | Sequence[str] | None = None,
        strategy: str = strategies.AUTO,
        until: int | Mapping[str, int] | None = None,
        options: Options | None = None,
        history: Sequence[Answer] = (),
        on_step: Callable[[Step], None] = lambda step: None,
    ) -> Answer:
        """`until` is a position in the one book given, or positions by book id."""
        from ..answering.ask import ask
        from ..retrieval.protocol import Query

        limits.check_question(question)
        strategies.check(strategy, self.settings)
        books = [self.book(name).id for name in ([book] if isinstance(book, str) else book or ())]
        if isinstance(until, int):
            if len(books) != 1:
                raise InputError("A reading position needs a book.")
            until = {books[0]: until}
        chat = self.chat() if self.settings.has_model else None
        query = Query(question, options or Options(), chat, self.embedder(), self._want_vectors or self.embed)
        return ask(self.shelf, query, strategy, list(dict.fromkeys(books)), until or {}, history, on_step)

    # For the pages and commands. These may change between releases.

    def using(self, want_vectors: Callable[["Library", str], None], **settings: Any) -> "Library":
        """The same library under one session's settings, with vectors made in the background."""
        other = copy.copy(self)
        other.settings = self.settings.changed(**settings) if settings else self.settings
        other._want_vectors = partial(want_vectors, other)
        return other

    @property
    def shelf(self) -> "Shelf":
        from ..books.shelf import Shelf

        return self._shared.get("shelf") or self._shared.setdefault("shelf", Shelf(self.catalog))

    def view(self, book: str, until: int | None = None) -> "View":
        return self.shelf.view(self.book(book).id, until)

    def reader(self, name: str = "") -> Reader:
        return Reader(self.store, name)

    def chat(self) -> "Chat":
        from ..models.chat import Chat

        if not self.settings.has_model:
            raise ModelError(NO_MODEL)
        return Chat(self.settings, self.store)

    def embedder(self) -> "Embedder | None":
        from ..models.embedders import embedder_for

        return embedder_for(self.settings)

    def corrections(self, view: "View") -> "Corrections":
        from ..graph.corrections import Corrections

        return Corrections(self.store, view.graph, view.until, partial(self.shelf.mirror, view.id))

    def built_share(self, book: str) -> float:
        """How much of the book a model has read for the graph."""
        from ..graph.building import characters_read

        view = self.view(book)
        return view.derived("built", 0, lambda: characters_read(self.store.facts(view.id))) / view.until

    def export(self, view: "View", form: str) -> str:
        from ..graph.export import export_graph

        return export_graph(view.graph, view.book, view.text, view.quote_around, form)

    def preview(self, book: str, encoding: str) -> str:
        """The text as another encoding would read it."""
        from ..books.importing import redraft

        return redraft(self.store, self.book(book), encoding).body.text

    def edit(self, book: str, title: str, author: str, encoding: str) -> Book:
        """Another encoding gives another text, and so a new book in the old one's place."""
        from ..books.importing import redraft
        from ..formats.document import one_line

        old = self.book(book)
        if not one_line(title):
            raise InputError("The title cannot be empty.")
        draft = redraft(self.store, old, encoding) if encoding != old.encoding else None
        new = draft.book if draft and draft.book.id != old.id else replace(old, encoding=encoding)
        # What the user left alone may have been misread, so it is read again too.
        typed = {"title": one_line(title), "author": one_line(author)}
        new = replace(new, **{name: value for name, value in typed.items() if value != getattr(old, name)})  # type: ignore[arg-type]
        if draft and new.id != old.id:
            self._store(replace(draft, book=new))
            self.store.remove_book(old.id)
        else:
            self.store.update_book(new)
        return new

    def _store(self, draft: "Draft") -> Added:
        from ..books.importing import store_draft

        book = draft.book
        known = book.id in self.catalog.entries()
        if not known:
            with self.store.lock(f"add:{book.id}"):
                if not (known := book.id in self.catalog.entries()):
                    store_draft(self.store, draft)
        return Added(book.source, replace(self.catalog.entry(book.id).book, source=book.source), known=known)

    def _build(self, book: str, until: int | None) -> "Build":
        from ..graph.building import Build

        view = self.view(book)
        return Build(self.store, self.chat(), view.book, view.text, view.index, view.until if until is None else until)


def _fetch(source: str, given: str) -> tuple[bytes, str]:
    if "://" in source:
        from ..sources.download import fetch_book

        return fetch_book(source)
    return read_file(Path(source)), given


def read_file(path: Path) -> bytes:
    try:
        limits.check_file(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)  # a pipe or a device has no size to check first
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except (OSError, ValueError) as error:
        raise InputError(
            "The file cannot be read: {reason}", reason=getattr(error, "strerror", "") or str(error)
        ) from None
    limits.check_file(len(data))
    return data
