"""What the Ask page shows before the first book, and before the first question."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from ..common import job_progress
from ..common.actions import button
from ..common.session import Session
from ..common.translation import md, t
from . import local_model
from .composer import Asker


def welcome(session: Session) -> None:
    st.title(t("Talk with a novel"), anchor=False)
    st.write(t("Add a book, see who is who, and ask. Every answer shows where in the book it stands."))
    with st.container(horizontal=True, vertical_alignment="center"):
        job_progress.samples_button(session, primary=True)
        st.page_link("pages/Library.py", label=t("Add your own books"), icon=":material/upload:")
    job_progress.live_progress(session, session.library.jobs.own("import"))
    st.caption(t("No key is needed. With a chat model, you also get written answers."))
    job_progress.warn_of_downloads(session)
    local_model.offer(session)


def suggestions(session: Session, asker: Asker) -> None:
    st.title(t("Talk with a novel"), anchor=False)
    (book,) = asker.request.books or (session.book.id,)
    st.write(t("Ask anything about {title}, or start from one of these.", title=md(session.books[book].title)))
    session.view(book)  # which shows a spinner if the book must be brought up to date
    offer(asker, book, session.library.suggested_questions(book), "suggested")
    if not session.library.settings.has_model:
        st.caption(
            t("Without a chat model, you can ask who someone is, where they appear, who said a line, and the like.")
        )
    job_progress.warn_of_downloads(session)
    local_model.offer(session)


def offer(asker: Asker, book: str, questions: Sequence[str], name: str) -> None:
    with st.container(horizontal=True):
        for question in questions:
            button(md(question), f"{name} {book} {question}", partial(asker.ask, question, books=(book,)))
