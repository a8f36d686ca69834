"""What every page works with: the library under this browser's settings, and who is reading."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import streamlit as st

from core.base.errors import YomitokiError
from core.base.types import Book
from core.library import Library
from core.library.jobs import Jobs
from core.users.reader import Reader

if TYPE_CHECKING:
    from core.books.shelf import View

K = TypeVar("K")


@dataclass(frozen=True)
class Server:
    """What outlives reruns and closed tabs."""

    library: Library
    jobs: Jobs
    questions: ThreadPoolExecutor


@st.cache_resource(show_spinner=False)
def server() -> Server:
    return Server(Library(), Jobs(), ThreadPoolExecutor(32))


@dataclass
class Session:
    library: Library
    jobs: Jobs
    person: str  # empty on a private library

    @cached_property
    def reader(self) -> Reader:
        return self.library.reader(self.person)

    @cached_property
    def books(self) -> dict[str, Book]:
        return {book.id: book for book in self.library.books()}

    @cached_property
    def positions(self) -> dict[str, int]:
        saved = self.reader.positions()
        return {book: until for book, until in saved.items() if book in self.books and until < self.books[book].length}

    @cached_property
    def names(self) -> dict[str, str]:
        return distinct({b.id: " — ".join(filter(None, [b.title, b.author])) for b in self.books.values()})

    @property
    def book(self) -> Book:
        """The one in hand, which follows the reader from page to page. Until they choose, it is the likeliest."""
        imports = (job for job in reversed(self.jobs.of("import")) if job.owner == self.person)
        added = [added.book.id for job in imports for added in job.result or () if added.book]
        likely = [st.session_state.get("book"), *added, *self.positions, *self.books]
        return next(self.books[book] for book in likely if book in self.books)

    def known(self, book: str) -> Book | None:
        """A book without the chapters that this reader has not reached."""
        whole = self.books.get(book)
        return whole and whole.cut(self.positions.get(book, whole.length))

    def view(self, book: str) -> "View":
        return self.library.view(book, self.positions.get(book))


def distinct(names: dict[K, str]) -> dict[K, str]:
    """Menus tell options apart by their labels, so no two may share one."""
    uses: Counter[str] = Counter()
    result = {}
    for key, name in names.items():
        uses[name] += 1
        result[key] = name if uses[name] == 1 else f"{name} #{uses[name]}"
    return result


def remember(**values: Any) -> None:
    st.session_state.update(values)


def action(work: Callable[..., object], *values: Any) -> Callable[[], None]:
    """A widget's callback. It runs before the page does, so a failure is kept for the page to show."""

    def run() -> None:
        try:
            work(*values)
        except YomitokiError as error:
            remember(problem=error.message)

    return run


def mirrored(key: str, value: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows a value kept elsewhere, and reports its changes."""
    st.session_state[key] = value
    return {"key": key, "on_change": action(lambda: change(st.session_state[key]))}


def kept(name: str, default: Any, allowed: Callable[[Any], bool] = lambda value: True) -> dict[str, Any]:
    """Arguments for a widget whose value survives another page, another language, and options that change."""
    value = st.session_state.get(name, default)
    return mirrored(f"{name} widget", value if allowed(value) else default, lambda new: remember(**{name: new}))
