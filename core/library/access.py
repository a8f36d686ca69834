"""What can be done to a library, as one user may do it. The spoiler guards are whatever the caller passes."""

import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from numbers import Integral
from os import PathLike, fspath
from typing import TYPE_CHECKING

from ..answering import strategies
from ..answering.ask import ask
from ..answering.ask_context import AskContext
from ..base import limits
from ..base.answer import Answer
from ..base.book import Book
from ..base.errors import NO_MODEL, InputError, ModelError
from ..base.progress import Progress, no_progress
from ..base.settings import Settings
from ..base.story_graph import Graph
from ..base.user import OPERATOR, User
from ..books.add_and_edit import Added, add_books
from ..books.catalog import Catalog
from ..books.guarded_books import GuardedBooks
from ..books.loader import BookLoader
from ..books.removing import forget_replies, remove_book
from ..books.timeline import Scene, scenes_in, scenes_with
from ..books.view import View
from ..graph.gathering.corrections import Corrections
from ..graph.gathering.model_build import Build, BuildReport, Estimate
from ..graph.gathering.scene_writer import SceneWriter
from ..growth.joining import join_books, split_book
from ..growth.rewriting import Rewriter
from ..growth.updating import Placing, Updater, undo_update
from ..models.chat import Chat
from ..models.connection_probe import learn_size, learn_speed
from ..models.embedders import Embedder, embedder_for
from ..models.local_encoder import local_encoder
from ..models.local_model_table import LOCAL, is_local
from ..retrieval.name_linking import entity_named
from ..retrieval.options import Options
from ..retrieval.query import ModelSupplier, Query
from ..retrieval.respelling import respelt
from .format_1_migration import migrate_replies
from .shared_state import SharedState

if TYPE_CHECKING:
    from langchain_core.retrievers import BaseRetriever


Source = str | PathLike[str]
BOOK_ID = re.compile("[0-9a-f]{12}")


class LibraryAccess:
    def __init__(self, shared: SharedState, user: User) -> None:
        self.shared = shared
        self.user = user
        self.store = shared.store
        self.catalog = Catalog(shared.book_list, user)
        self.loader = BookLoader(self.catalog, shared.cache)

    @property
    def settings(self) -> Settings:
        return self.shared.settings

    # The public API, as documented in docs/commands.md.

    def add(
        self,
        source: Source,
        *,
        data: bytes | None = None,
        encoding: str = "",
        to: str | None = None,
        separate: bool = False,
        progress: Progress = no_progress,
    ) -> list[Added]:
        """Imports a file, an address, or `data` under that name. A refused book is reported, not raised.

        A file that continues a book updates it, unless `separate`. With `to`, it is added to that book.
        """
        if to is not None and separate:
            raise InputError("A file cannot be both added to a book and kept separate.")
        placing = Placing("" if to is None else self.book(to).id, separate)
        return self.add_placed(fspath(source), data, encoding, placing, progress)

    def undo(self, book: str, *, progress: Progress = no_progress) -> Book:
        """Takes back the book's last update."""
        return undo_update(self.loader, self._rewriter(), self.book(book).id, progress)

    def join(self, books: Sequence[str], *, title: str = "", progress: Progress = no_progress) -> Book:
        """Volumes, in this order, become one book."""
        names = [books] if isinstance(books, str) else books
        return join_books(self._rewriter(), [self.book(name).id for name in names], title, progress)

    def split(self, book: str, *, progress: Progress = no_progress) -> list[Book]:
        """A joined book becomes its volumes again."""
        return split_book(self.loader, self._rewriter(), self.book(book).id, progress)

    def embed(self, book: str, *, progress: Progress = no_progress) -> None:
        """Makes the book's vectors, unless it has them or embeddings are off. `ask` does so when it must."""
        if embedder := self.embedder():
            found = self.book(book).id
            if (model := self.vector_model()) and embedder.name not in self.catalog.entry(found).embedders:
                self.want_model(model)
            self.loader.embed(found, embedder, progress)

    def books(self) -> list[Book]:
        return [entry.book for entry in self.catalog.entries().values()]

    def book(self, book: str) -> Book:
        """By id or unambiguous title, as in every other method."""
        return self.catalog.find(book)

    def text(self, book: str) -> str:
        return self.view(book).text

    def remove(self, book: str) -> None:
        found = self.book(book)
        self.user.check_owns(found.owner)
        remove_book(self.store, found.id)

    def graph(self, book: str, *, until: int | None = None) -> Graph:
        return self.view(book, until).graph

    def timeline(self, book: str, *, until: int | None = None, person: str | None = None) -> list[Scene]:
        view = self.view(book, until)
        if person is None:
            return list(scenes_in(view))
        if entity := entity_named(respelt(person, view)[0], view):
            return scenes_with(view, entity)
        raise InputError("Nobody called {name} was found in what has been read.", name=person)

    def estimate_lines(self, book: str, *, until: int | None = None) -> Estimate:
        return SceneWriter(self._build(book, until, self.chat())).estimate()

    def write_lines(
        self,
        book: str,
        *,
        until: int | None = None,
        progress: Progress = no_progress,
        stop: threading.Event | None = None,
    ) -> BuildReport:
        """Has the model write a line for each scene that lacks one."""
        return SceneWriter(self._build(book, until, self.chat(stop))).run(progress)

    def estimate(self, book: str, *, until: int | None = None) -> Estimate:
        build = self._build(book, until, self.chat())
        learn_speed(build.chat)
        return build.estimate()

    def build(
        self,
        book: str,
        *,
        until: int | None = None,
        max_tokens: int | None = None,
        progress: Progress = no_progress,
        stop: threading.Event | None = None,
    ) -> BuildReport:
        chat = self.chat(cap=max_tokens)
        chat.cancel = stop or chat.cancel
        build = self._build(book, until, chat)

        def afterwards() -> None:
            if build.book.id in self.shared.book_list.entries():
                LibraryAccess(self.shared, OPERATOR).loader.mirror(build.book.id)  # it may have been made private
            else:
                forget_replies(self.store, build.book.id)

        return build.run(progress, afterwards)

    def ask(
        self,
        question: str,
        *,
        book: str | Sequence[str] | None = None,
        strategy: str = strategies.AUTO,
        until: int | Mapping[str, int] | None = None,
        options: Options | None = None,
        history: Sequence[Answer] = (),
        stop: threading.Event | None = None,
    ) -> Answer:
        """`until` is a position in the one book given, or positions by the books' ids or titles."""
        ask_context = replace(self.ask_context(book, until), history=history, stop=stop)
        return self.answer(question, strategy, options or Options(), ask_context, self)

    def as_retriever(
        self,
        book: str | Sequence[str] | None = None,
        strategy: str = "combined",
        *,
        until: int | Mapping[str, int] | None = None,
        options: Options | None = None,
    ) -> "BaseRetriever":
        """A strategy's passages, as a LangChain retriever. No answer is written."""
        from ..retrieval.langchain_retriever import PassageRetriever  # LangChain is slow to import

        books = self._ids(book)
        positions = self._positions(books, until)
        name = "combined" if strategy == strategies.AUTO else strategy
        strategies.check(name, self.settings)
        strategies.check_filters(name, options or Options())
        return PassageRetriever(
            library=GuardedBooks(self.loader, dict(positions)),
            pipeline=strategies.STRATEGIES[name].pipeline,
            books=books,
            make_query=lambda text: self._query(text, options or Options(), self),
        )

    # For the pages and the commands. These may change between releases.

    def add_placed(
        self, source: str, data: bytes | None, encoding: str, placing: Placing, progress: Progress
    ) -> list[Added]:
        updater = Updater(self.loader, self._rewriter(), replace(placing, encoding_given=bool(encoding)))
        return add_books(source, data, encoding, updater.keep, progress, self.settings)

    def view(self, book: str, until: int | None = None) -> View:
        return self.loader.view(self.book(book).id, until)

    def corrections(self, view: View) -> Corrections:
        return Corrections(self.store, view.graph, view.text, lambda: self.loader.mirror(view.id), self.user)

    def ask_context(self, book: str | Sequence[str] | None, until: int | Mapping[str, int] | None) -> AskContext:
        books = self._ids(book)
        return AskContext(books, self._positions(books, until))

    def answer(
        self, question: str, strategy: str, options: Options, ask_context: AskContext, supplier: ModelSupplier
    ) -> Answer:
        strategies.check(strategy, self.settings)
        strategies.check_filters(strategy, options)
        return ask(self.loader, self._query(question, options, supplier, ask_context.stop), strategy, ask_context)

    def want_vectors(self, book: str) -> None:
        self.embed(book)

    def want_model(self, model: str) -> None:
        local_encoder(model).load(partial(self.shared.on_download, model))

    def chat(self, stop: threading.Event | None = None, cap: int | None = None) -> Chat:
        if not self.settings.has_model:
            raise ModelError(NO_MODEL)
        abilities = self.shared.abilities.of(self.settings)
        learn_size(self.settings, abilities)
        return Chat(
            self.settings,
            self.store,
            abilities,
            stop,
            cap,
            budget=self.shared.allowance_of(self.user.id) if self.user.id else None,
            has_book=lambda book: bool(self.store.entries(book)),
        )

    def embedder(self) -> Embedder | None:
        return embedder_for(self.settings)

    def vector_model(self) -> str:
        """The one that runs on this machine, if any does."""
        embedder = self.embedder()
        return embedder.name.removeprefix(LOCAL) if embedder and is_local(embedder.name) else ""

    def _rewriter(self) -> Rewriter:
        return Rewriter(self.loader, self._readers_of, self._move_old_replies)

    def _readers_of(self, book: Book) -> list[str]:
        """Users' ids. The empty one is that of whoever uses the app without sign-in."""
        return [book.owner] if book.private and book.owner else ["", *self.shared.accounts.everyone()]

    def _move_old_replies(self, book: str) -> None:
        """Those of format 1 can be found only in the text that they were made for."""
        if self.settings.has_model and "hints" in self.store.part_names(book):
            self._build(book, None, self.chat())

    def _ids(self, book: str | Sequence[str] | None) -> list[str]:
        return list(dict.fromkeys(self.book(name).id for name in ([book] if isinstance(book, str) else book or ())))

    def _positions(self, books: list[str], until: int | Mapping[str, int] | None) -> Mapping[str, int]:
        if until is None:
            return {}
        if not isinstance(until, Mapping):
            if len(books) != 1:
                raise InputError("A reading position needs a book.")
            until = {books[0]: until}
        positions: dict[str, int] = {}
        for name, position in until.items():
            if not isinstance(position, Integral):
                raise InputError("That is not a place in this book.")
            # A guard outlasts its book. Any other name that fits no book is refused, since it would guard nothing.
            book = name if BOOK_ID.fullmatch(name) else self.book(name).id
            book, start = self._place_of_volume(book)
            positions[book] = min(start + int(position), positions.get(book, start + int(position)))
        return positions

    def _place_of_volume(self, book: str) -> tuple[str, int]:
        """The book that it has been joined into, and its start there, or else itself."""
        entries = self.catalog.entries()
        if book not in entries:
            for entry in entries.values():
                for volume in entry.book.volumes:
                    if volume.id == book:
                        return entry.book.id, volume.start
        return book, 0

    def _query(
        self, question: str, options: Options, supplier: ModelSupplier, stop: threading.Event | None = None
    ) -> Query:
        limits.check_question(question)
        return Query(question, options, self.chat(stop) if self.settings.has_model else None, self.embedder(), supplier)

    def _build(self, book: str, until: int | None, chat: Chat) -> Build:
        view = self.view(book)
        whole = view.until if until is None else until
        build = Build(self.store, chat, view.book, view.text, view.index, view.cuts, whole)
        migrate_replies(build)
        return build
