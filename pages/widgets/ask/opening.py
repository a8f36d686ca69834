"""What the Ask page shows before the first book, and before the first question."""

from functools import partial

import streamlit as st

from ..common import progress
from ..common.actions import button
from ..common.language import md, t
from ..common.session import Session
from .composer import Asker


def welcome(session: Session) -> None:
    st.title(t("Talk with a novel"), anchor=False)
    st.write(t("Add a book, see who is who, and ask. Every answer shows where in the book it stands."))
    with st.container(horizontal=True, vertical_alignment="center"):
        progress.samples_button(session, primary=True)
        st.page_link("pages/Library.py", label=t("Add your own books"), icon=":material/upload:")
    progress.live_progress(session, session.reader.shelving.own("import"))
    st.caption(t("No key is needed. With a chat model, set up in Settings, you also get written answers."))


def suggestions(session: Session, asker: Asker) -> None:
    st.title(t("Talk with a novel"), anchor=False)
    st.write(t("Ask who someone is, what happened, or how many times a word appears."))
    with st.container(horizontal=True):
        for book in asker.request.books or tuple(reversed(session.books)):
            for question in session.reader.suggested_questions(book):
                button(md(question), f"suggested {book} {question}", partial(asker.ask, question, books=(book,)))
    if not session.reader.settings.has_model:
        st.caption(t("Without a chat model, you get counts, family look-ups and the closest excerpt."))
