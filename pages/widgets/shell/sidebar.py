"""The sidebar: pages, the spoiler guard, the language and work in progress."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from core.base.errors import say
from core.facade.for_books import Job

from ..common import job_progress
from ..common.actions import button
from ..common.inputs import State, pills
from ..common.session import Session, remember, shared_library
from ..common.translation import LANGUAGES, language, md, t, translate
from . import guard
from .sign_in import sign_out

PAGES = (
    ("app.py", say("Ask"), "forum"),
    ("pages/Library.py", say("Library"), "library_books"),
    ("pages/Graph.py", say("Graph"), "hub"),
    ("pages/Read.py", say("Read"), "menu_book"),
    ("pages/Compare.py", say("Compare"), "view_column"),
    ("pages/Evaluate.py", say("Evaluate"), "fact_check"),
    ("pages/Settings.py", say("Settings"), "settings"),
)
RETURNED_TO = ("Graph", "Compare")  # the other pages find their own place in the library
BRAND = Markup('<p class="brand">Yomitoki <span lang="ja">読み解き</span></p>')


def show(session: Session) -> None:
    def change_language(chosen: str) -> None:
        remember(language=chosen)
        session.library.reading.prefer("language", chosen)

    with st.sidebar:
        st.html(BRAND)
        with st.container(gap="xxsmall"):
            for script, name, icon in PAGES:
                query = _last_address(session, name.template)
                st.page_link(
                    script, label=translate(name), icon=f":material/{icon}:", width="stretch", query_params=query
                )
        if session.books:
            guard.pick(session, session.book, "side", translate(guard.ABOUT))
        pills(t("Language"), LANGUAGES, State("language", language(), change_language), label_visibility="collapsed")
        if session.user.id:
            words = t("Sign out {name}", name=md(session.library.members.name_of(session.user.id)))
            button(words, "sign out", partial(sign_out, shared_library()), icon=":material/logout:", type="tertiary")


def show_work(session: Session, running: list[Job]) -> None:
    with st.sidebar:
        job_progress.watch(session, running)


def _last_address(session: Session, page: str) -> dict[str, str]:
    last: dict[str, str] = st.session_state.get("addresses", {}).get(page, {})
    if page in RETURNED_TO and page != st.session_state["page"] and session.books:
        if last.get("book", session.book.id) == session.book.id:
            return last
    return {"book": session.book.id} if session.books and page in ("Graph", "Read") else {}
