"""The question box, and the choices around it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from core.base.citations import money
from core.facade.for_asking import AUTO, QUESTION_CHARACTERS, Request
from core.facade.for_sessions import UserLibrary

from ..common import book_menus, controls
from ..common.actions import attempt, button, show_failure
from ..common.inputs import State, menu, toggle
from ..common.session import Session
from ..common.translation import md, t
from . import conversation_menu

NO_CHOICES = Request("", AUTO)


@dataclass(frozen=True)
class Asker:
    """Asks in one conversation, with the choices that were on screen."""

    library: UserLibrary
    conversation: str
    request: Request = NO_CHOICES

    def ask(self, question: str, instead_of: str = "", **changes: Any) -> None:
        self.library.chats.ask(self.conversation, replace(self.request, question=question, **changes), instead_of)


def show(session: Session, conversation: str) -> Asker:
    library = session.library
    preferences = session.preferences
    with st.container(horizontal=True, vertical_alignment="center", key="ask-controls"):
        books = book_menus.pick_book_or_any(session, "collapsed")
        state = State("strategy-menu", preferences.get("strategy", AUTO), partial(library.reading.prefer, "strategy"))
        lines = {name: f"{name} · {line}" for name, line in controls.strategy_lines().items()}
        lines |= {
            name: t("{name} · not available with these settings", name=name) for name in lines if library.lacks(name)
        }
        strategy = menu(t("Strategy"), lines, state, label_visibility="collapsed")
        fuller = session.switch("fuller").value
        rerank = session.switch("rerank").value
        asker = Asker(library, conversation, Request("", strategy, books, session.book.id, fuller, rerank=rerank))
        with st.popover(t("Options"), icon=":material/tune:"):
            _options(session, asker)
        conversation_menu.show_menu(session, conversation)
    library.reading.prefer("pinned", "yes" if books else "")
    unusable = controls.show_lack(session, strategy)
    show_failure("question")
    st.chat_input(
        t("Choose another strategy, such as auto") if unusable else t("Ask about the book"),
        key="question",
        max_chars=QUESTION_CHARACTERS,
        disabled=unusable,
        # In a callback, the question is stored before anything can interrupt the run.
        on_submit=lambda: attempt("question", partial(asker.ask, st.session_state["question"] or "")),
    )
    return asker


def _options(session: Session, asker: Asker) -> None:
    has_model = session.library.settings.has_model
    _story_so_far(session, asker)
    label = t("Fuller explanation") if has_model else t("Fuller explanation (needs a chat model)")
    toggle(label, session.switch("fuller"), disabled=not has_model)
    controls.pick_rerank(session, session.switch("rerank"))


def _story_so_far(session: Session, asker: Asker) -> None:
    """A model reads all that has been read for it, so the price comes first."""
    book = session.book
    words = t("The story so far: {title}", title=md(book.title))
    ask = partial(asker.ask, t("What has happened so far?"), books=(book.id,))
    if not session.library.settings.has_model:
        button(words, f"so far {book.id}", partial(ask, strategy=AUTO))
    elif st.button(words, key=f"price so far {book.id}"):
        tokens, dollars = session.library.summary_cost(book.id)
        price = t("no price set") if dollars is None else money(dollars)
        st.caption(md(t("This takes about {tokens} tokens ({price}).", tokens=tokens, price=price)))
        button(t("Summarise it"), f"so far {book.id}", partial(ask, strategy="global"), type="primary")
