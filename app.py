"""The Ask page: a chat in which every answer shows its triples, passages and evidence."""

import streamlit as st

from core.answering.strategies import AUTO, NAMES
from core.base import limits
from core.base.errors import NO_MODEL
from core.samples import suggested_questions
from pages.widgets.ask import chat
from pages.widgets.common import controls, links
from pages.widgets.common import progress as work
from pages.widgets.common.language import md, t, told
from pages.widgets.common.markup import tag, text
from pages.widgets.common.session import Session, action, kept, remember
from pages.widgets.shell.frame import page, show_error


def welcome(session: Session) -> None:
    st.title(t("Talk with a novel"), anchor=False)
    st.write(t("Add a book, see who is who, and ask. Every answer shows where in the book it stands."))
    with st.container(horizontal=True, vertical_alignment="center"):
        work.samples_button(session, primary=True)
        st.page_link("pages/Library.py", label=t("Add your own books"), icon=":material/upload:")
    work.live_progress(session, session.jobs.of("import"))
    st.caption(t("No key is needed. With a chat model, set up in Settings, you also get written answers."))


def suggestions(session: Session, books: list[str], strategy: str) -> None:
    shown = [session.books[book] for book in books] or list(session.books.values())[::-1]
    questions = [question for book in shown for question in suggested_questions(book.title)]
    st.write(t("Ask who someone is, what happened, or how many times a word appears."))
    with st.container(horizontal=True):
        for question in dict.fromkeys(questions):
            st.button(md(question), on_click=action(chat.ask, session, question, books, strategy))
    if not session.library.settings.has_model:
        st.caption(t("Without a chat model, you get counts, family look-ups and the closest excerpt."))


def answer_options(session: Session) -> None:
    no_model = not session.library.settings.has_model
    st.toggle(t("Fuller explanation"), disabled=no_model, **kept("fuller", False))
    so_far = action(chat.ask, session, t("What has happened so far?"), [session.book.id], "global")
    st.button(t("The story so far: {title}", title=md(session.book.title)), disabled=no_model, on_click=so_far)
    if no_model:
        st.caption(md(told(NO_MODEL)))
    st.caption(controls.strategies_help())


with page(t("Ask"), needs_books=False) as session:
    if not session.books:
        welcome(session)
        st.stop()
    if links.arrival():
        remember(pinned=True)
    chat.keep_in_address(session)
    with st.bottom:  # where they stay in reach, however long the conversation grows
        with st.container(horizontal=True, vertical_alignment="center", key="ask-controls"):
            book = controls.pick_book_or_any(session, "collapsed")
            books = [book] if book else []
            strategy = st.selectbox(t("Strategy"), NAMES, label_visibility="collapsed", **kept("strategy", AUTO))
            with st.popover(t("Options"), icon=":material/tune:"):
                answer_options(session)
            chat.saved_conversations(session)
        unusable = controls.show_lack(session, strategy)
        question = st.chat_input(
            t("Ask about the book"), key="question", max_chars=limits.QUESTION_CHARACTERS, disabled=unusable
        )
    if question:
        chat.ask(session, question, books, strategy)
    if not chat.conversation().turns and "asking" not in st.session_state:
        st.title(t("Talk with a novel"), anchor=False)
        suggestions(session, books, strategy)
    chat.show_turns(session)
    if unanswered := st.session_state.pop("unanswered", None):
        st.html(tag("p", "question", text(unanswered[0])))
        show_error(unanswered[1])
    chat.finish_asking()
