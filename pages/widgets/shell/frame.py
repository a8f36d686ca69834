"""What surrounds every page. A direct link runs a page without app.py, so each one calls this."""

import threading
from collections.abc import Callable
from importlib import import_module

import streamlit as st

from core.base.errors import Message, YomitokiError
from core.facade.for_sessions import warm_up

from .. import ASSETS
from ..common import address, job_progress
from ..common.actions import show_error, show_unclaimed_failures
from ..common.book_menus import book_menu
from ..common.inputs import State
from ..common.session import Session, remember, shared_library
from ..common.translation import language, t, translate
from . import bridge, guard, notices, sidebar
from .sign_in import require_sign_in


def run_page(
    title: Message,
    show: Callable[[Session], None],
    needs_books: bool = True,
    if_removed: Callable[[Session], None] | None = None,
) -> None:
    """`if_removed` draws what the page can still offer when its address names a book that is gone."""
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide")
    st.html(ASSETS / "style.css")
    try:
        st.secrets.load_if_toml_exists()  # which copies them into the environment, where the settings look
        library = shared_library()
        session = Session(library.for_user(require_sign_in(library)))
        running = session.library.jobs.running()  # before anything is read, so that no job ends unnoticed
        _set_up(session, title)
    except YomitokiError as error:
        show_error(error.message)
        return
    top = st.container(key="notices")
    try:
        if _is_for_a_removed_book(session):
            _show_removed(session)
            if if_removed:
                if_removed(session)
        elif session.books or not needs_books:
            show(session)
        else:
            _show_empty(session, title)
    except YomitokiError as error:
        show_error(error.message)
    # Last, since the page may have met damage or started work.
    with top:
        notices.show(session)
    sidebar.show_work(session, list(dict.fromkeys(running + session.library.jobs.running())))
    show_unclaimed_failures()
    st.session_state.setdefault("addresses", {})[title.template] = st.query_params.to_dict()
    if session.books and st.context.url:  # which only a browser has
        _warm_up_once(session)


@st.cache_resource(show_spinner=False)
def _warm_up_once(_session: Session) -> None:
    def work(book: str) -> None:
        warm_up(_session.library, book)
        import_module("pandas")  # which Streamlit takes seconds over at the first graph or chart

    threading.Thread(target=work, args=(_session.book.id,), daemon=True).start()


def _set_up(session: Session, title: Message) -> None:
    remember(language=st.session_state.get("language") or session.preferences.get("language"))
    st.set_page_config(page_title=f"{translate(title)} · Yomitoki")
    if language() == "ja":
        st.html(ASSETS / "ja.css")
    if st.session_state.get("page") != title.template:
        remember(page=title.template, opened={}, reading=(None, None))
        job_progress.dismiss_seen(session)
    _follow_a_joined_volume(session)
    if (book := st.query_params.get("book")) in session.books:
        session.library.reading.prefer("book", book)
    elif book is not None and not session.books:
        address.go(book=None)
    bridge.mount(session)
    sidebar.show(session)
    with st.container(key="top"):
        if session.books and not _is_for_a_removed_book(session):
            guard.show_in_hand(session)


def _follow_a_joined_volume(session: Session) -> None:
    """A link to a volume opens the book that it has become part of, at the same words."""
    for book in session.books.values() if _is_for_a_removed_book(session) else ():
        for volume in book.volumes:
            if volume.id == st.query_params["book"]:
                offsets = [name for name in ("start", "end", "until") if name in st.query_params]
                address.go(book=book.id, **{name: volume.start + address.number(name, 0).value for name in offsets})


def _is_for_a_removed_book(session: Session) -> bool:
    return "book" in st.query_params and st.query_params["book"] not in session.books


def _show_removed(session: Session) -> None:
    """No other book is opened in its place, since that one may have no guard yet."""

    def open_book(book: str) -> None:
        kept = {name: st.query_params[name] for name in ("talk",) if name in st.query_params}
        st.query_params.from_dict(kept | {"book": book})

    st.info(t("That book is no longer in the library."))
    book_menu(session, t("Open another book"), State("another book", None, open_book), optional=True, placeholder="")


def _show_empty(session: Session, title: Message) -> None:
    st.title(translate(title), anchor=False)
    st.info(t("The library is empty. Add a book first."))
    st.page_link("pages/Library.py", label=t("Add your own books"), icon=":material/upload:")
    job_progress.samples_button(session)
    job_progress.warn_of_downloads(session)
