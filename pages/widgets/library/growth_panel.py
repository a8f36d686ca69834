"""On a book's card: adding to its end, joining it to others, and taking either back."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.base.book import Book
from core.base.limits import FILE_MEGABYTES

from ..common import job_progress
from ..common.actions import attempt, button, show_failure
from ..common.markup import heading, quiet
from ..common.session import Session, remember
from ..common.translation import t
from . import series_forms


def via(book: Book) -> str:
    return f"end of {book.id}"


def show(session: Session, book: Book) -> None:
    _append(session, book)
    series = session.library.series
    state = f"{book.id} {book.length}"

    def start(work: Callable[[str], object]) -> None:
        job_progress.dismiss_seen(session)
        work(book.id)
        remember(opened={})

    if series.can_undo(book.id):
        st.html(heading(t("The last update")) + quiet(t("Undoing it puts the earlier text back. Corrections stay.")))
        button(t("Undo the last update"), f"undo {state}", partial(start, series.undo), icon=":material/undo:")
    if book.volumes:
        st.html(heading(t("Volumes"), len(book.volumes)) + quiet(" · ".join(volume.title for volume in book.volumes)))
        button(t("Split into its volumes"), f"split {state}", partial(start, series.split))
    if len(session.books) > 1:
        st.html(heading(t("Join with books in the library")))
        series_forms.join_form(session, state, [book])


def _append(session: Session, book: Book) -> None:
    drop = st.session_state.get("drops", 0)
    key = f"more {book.id} {drop}"

    def add() -> None:
        if st.session_state.get("drops", 0) == drop:
            job_progress.dismiss_seen(session)
            for file in sorted(st.session_state[key], key=lambda file: (len(file.name), file.name)):  # 2 before 10
                session.library.editor.add(file.name, file.getvalue(), via=via(book), to=book.id)
            remember(drops=drop + 1, opened={})

    st.file_uploader(
        t("Add the next episode or volume, or a later download"),
        accept_multiple_files=True,
        key=key,
        on_change=attempt,
        args=(key, add),
        max_upload_size=FILE_MEGABYTES,
    )
    show_failure(key)
