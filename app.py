"""The Ask page: a chat in which every answer shows its evidence, passages and triples.

Streamlit imports this file once, for the web server in `app`, and then runs it as a page.
"""

from functools import partial

import streamlit as st
from starlette.middleware import Middleware

from core.base.errors import say
from core.facade.for_asking import AUTO, Request
from pages.widgets.ask import composer, conversation_menu, turn_list, welcome
from pages.widgets.common import address
from pages.widgets.common.actions import button
from pages.widgets.common.session import Session
from pages.widgets.common.translation import t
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


def show_without_its_book(session: Session) -> None:
    """There is no question box, since a question would go to another book, which may have no guard yet."""
    conversation = st.query_params.get("talk", "")
    if conversation not in session.library.chats.titles():
        return
    opened = address.flag("open")
    if not opened.value:
        button(
            t("Open the conversation"), f"open {conversation}", partial(opened.change, True), icon=":material/forum:"
        )
        return
    conversation_menu.show_menu(session, conversation)
    in_that_book = Request("", AUTO, (st.query_params["book"],))
    turn_list.show(session, composer.Asker(session.library, conversation, in_that_book))


if __name__ == "__main__":
    run_page(say("Ask"), show, needs_books=False, if_removed=show_without_its_book)
else:
    app = st.App(__file__, middleware=[Middleware(Gate)], lifespan=open_browser)
