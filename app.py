"""The Ask page: a chat in which every answer shows its evidence, passages and triples.

Streamlit imports this file once, for the web server in `app`, and then runs it as a page.
"""

import streamlit as st
from starlette.middleware import Middleware

from core.base.errors import say
from pages.widgets.ask import composer, conversation_menu, turn_list, welcome
from pages.widgets.common.session import Session
from pages.widgets.shell.frame import run_page
from pages.widgets.web.gate import Gate
from pages.widgets.web.startup import open_browser


def show(session: Session) -> None:
    if not session.books:
        welcome.welcome(session)
        if session.library.chats.titles():  # they outlast their books
            conversation = conversation_menu.current(session)
            conversation_menu.show_menu(session, conversation)
            turn_list.show(session, composer.Asker(session.library, conversation))
        return
    conversation = conversation_menu.current(session)
    with st.bottom:  # where it stays in reach, however long the conversation grows
        asker = composer.show(session, conversation)
    if not turn_list.show(session, asker):
        welcome.suggestions(session, asker)


if __name__ == "__main__":
    run_page(say("Ask"), show, needs_books=False)
else:
    app = st.App(__file__, middleware=[Middleware(Gate)], lifespan=open_browser)
