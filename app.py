"""The Ask page: a chat in which every answer shows its evidence, passages and triples."""

import streamlit as st

from core.base.errors import say
from pages.widgets.ask import composer, conversations, opening, turns
from pages.widgets.common.session import Session
from pages.widgets.shell.frame import run_page


def show(session: Session) -> None:
    if not session.books:
        opening.welcome(session)
        return
    talk = conversations.current(session)
    with st.bottom:  # where it stays in reach, however long the conversation grows
        asker = composer.show(session, talk)
    if not turns.show(session, asker):
        opening.suggestions(session, asker)


run_page(say("Ask"), show, needs_books=False)
