"""Which conversation is open, and the menu that opens, exports and deletes them."""

import re
from functools import partial

import streamlit as st

from core.facade.for_asking import new_id

from ..common import address
from ..common.actions import button
from ..common.controls import download
from ..common.inputs import State, menu
from ..common.session import Session
from ..common.translation import language, t, translate


def current(session: Session) -> str:
    """That of the address. Without one, the reader is back where they were."""
    preferences = session.preferences
    conversation = st.query_params.get("talk", "")
    if not re.fullmatch(r"[0-9a-f-]{1,40}", conversation):
        conversation = preferences.get("conversation") or new_id()
        pinned = session.books and ("book" in st.query_params or preferences.get("pinned"))
        address.go(talk=conversation, book=session.book.id if pinned else None)
    session.library.reading.prefer("conversation", conversation)
    return conversation


def show_menu(session: Session, conversation: str) -> None:
    chats = session.library.chats
    saved = chats.titles()
    names = {} if conversation in saved else {conversation: t("New conversation")}
    names |= {key: f"{len(saved) - at}. {title}" for at, (key, title) in enumerate(saved.items())}

    def begin() -> None:
        address.go(talk=new_id())

    def delete() -> None:
        chats.delete(conversation)
        begin()

    with st.popover(t("Conversations"), icon=":material/history:"):
        menu(t("Open"), names, State("conversation", conversation, lambda chosen: address.go(talk=chosen)))
        if not chats.turns(conversation):
            return
        button(t("New conversation"), f"after {conversation}", begin, icon=":material/add:")
        markdown = partial(chats.as_markdown, conversation, partial(translate, into=language()))
        download(t("Export as Markdown"), saved.get(conversation, ""), "md", markdown)
        if st.button(t("Delete this conversation"), key=f"delete {conversation}", icon=":material/delete:"):
            st.warning(t("Delete this conversation? It cannot be brought back."))
            with st.container(horizontal=True):
                button(t("Yes, delete it"), f"really delete {conversation}", delete, type="primary")
                st.button(t("Cancel"))
