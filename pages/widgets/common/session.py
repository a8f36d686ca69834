"""What every page works with: who is reading, and the book in hand."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import streamlit as st

from core.base.book import Book
from core.base.user import User
from core.evaluation import evaluation_recipes
from core.facade.for_reading import View
from core.facade.for_sessions import Library, Preference, UserLibrary

from .inputs import State
from .translation import md, t

K = TypeVar("K")


@st.cache_resource(show_spinner=False, on_release=Library.close)
def shared_library() -> Library:
    """It outlives reruns and closed tabs, and so does the work that it has under way."""
    library = Library()
    library.serve(evaluation_recipes(library.shared))
    return library


@dataclass
class Session:
    """For one run of a page."""

    library: UserLibrary

    @property
    def user(self) -> User:
        return self.library.user

    @cached_property
    def books(self) -> dict[str, Book]:
        return self.library.reading.books()

    @cached_property
    def guards(self) -> dict[str, int]:
        return self.library.reading.guards()

    @cached_property
    def preferences(self) -> dict[str, str]:
        return self.library.reading.preferences()

    @cached_property
    def names(self) -> dict[str, str]:
        return distinct({b.id: " — ".join(filter(None, [b.full_title, b.author])) for b in self.books.values()})

    @cached_property
    def book(self) -> Book:
        """The one in hand: that of the address, or else the last one used."""
        likely = [st.query_params.get("book"), self.preferences.get("book"), *self.guards, *self.books]
        return next(self.books[book] for book in likely if book in self.books)

    def switch(self, name: Preference) -> State[bool]:
        """A preference that is on or off."""
        return State(
            name, bool(self.preferences.get(name)), lambda on: self.library.reading.prefer(name, "yes" if on else "")
        )

    def known(self, book: str) -> Book | None:
        """A book without the chapters that this reader has not reached."""
        whole = self.books.get(book)
        return whole and whole.cut(self.guards.get(book, whole.length))

    def view(self, book: str, until: int | None = None) -> View:
        waiting = t("Bringing {name} up to date", name=md(self.books[book].title))
        with st.spinner(waiting) if self.library.model_jobs.is_stale(book) else nullcontext():
            return self.library.reading.view(book, until)


def distinct(names: dict[K, str]) -> dict[K, str]:
    """Menus tell options apart by their labels, so no two may share one."""
    uses: Counter[str] = Counter()
    result = {}
    for key, name in names.items():
        uses[name] += 1
        result[key] = name if uses[name] == 1 else f"{name} #{uses[name]}"
    return result


def remember(**values: Any) -> None:
    """Only for what may vanish with a reload."""
    st.session_state.update(values)
