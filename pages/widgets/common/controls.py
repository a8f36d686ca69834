"""Controls that several pages share."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

import streamlit as st

from core.answering.strategies import AUTO, NAMES, STRATEGIES, lacks
from core.base.markup import safe_file_name
from core.base.types import digest

from .language import md, t, told
from .session import Session, kept, mirrored, remember

T = TypeVar("T")
Heading = Literal["visible", "collapsed"]
ANY_BOOK = "any"
MEDIA_TYPES = {"csv": "text/csv", "md": "text/markdown", "json": "application/json", "html": "text/html"}


def pick_book(session: Session) -> str:
    return _book_menu(session.names, session.book.id, lambda book: remember(book=book))


def pick_book_or_any(session: Session, heading: Heading = "visible") -> str | None:
    def change(book: str) -> None:
        remember(pinned=book != ANY_BOOK, book=session.book.id if book == ANY_BOOK else book)

    shown = session.book.id if st.session_state.get("pinned") else ANY_BOOK
    chosen = _book_menu({ANY_BOOK: t("Let the app choose")} | session.names, shown, change, heading)
    return None if chosen == ANY_BOOK else chosen


def _book_menu(names: dict[str, str], shown: str, change: Callable[[str], None], heading: Heading = "visible") -> str:
    state = mirrored("book-menu", shown, change)
    return str(st.selectbox(t("Book"), names, format_func=names.__getitem__, label_visibility=heading, **state))


def strategies_help() -> str:
    lines = [f"**{AUTO}**: " + t("The best that the settings allow.")]
    return "  \n".join(lines + [f"**{name}**: {told(strategy.about)}" for name, strategy in STRATEGIES.items()])


def pick_strategies(session: Session, name: str, default: list[str]) -> list[str]:
    chosen: list[str] = st.pills(
        t("Strategies"), NAMES, selection_mode="multi", help=strategies_help(), **kept(name, default)
    )
    for strategy in chosen:
        show_lack(session, strategy)
    return chosen


def show_lack(session: Session, strategy: str) -> bool:
    if lacking := lacks(strategy, session.library.settings):
        st.warning(f"**{strategy}**: {md(told(lacking))}")
    return lacking is not None


def one_page(items: Sequence[T], size: int) -> Sequence[T]:
    """The items of the page that is chosen, with a pager if there are several."""
    pages = -(-len(items) // size)
    first = (st.pagination(pages) - 1) * size if pages > 1 else 0
    return items[first : first + size]


def download(text: str, name: str, suffix: str, content: Callable[[], str]) -> None:
    """The file is made only on a click. Excel needs the byte order mark to read CSV as UTF-8."""
    st.download_button(
        text,
        lambda: content().encode("utf-8-sig" if suffix == "csv" else "utf-8"),
        f"{safe_file_name(name)}.{suffix}",
        MEDIA_TYPES.get(suffix, "application/xml"),
        key=digest(text, name, suffix),
        on_click="ignore",
        icon=":material/download:",
    )
