"""One book on the Library page: its state, its details, and its removal."""

from functools import partial

import streamlit as st

from core.base.book import Book
from core.base.errors import YomitokiError, say
from core.facade.for_books import ENCODINGS

from ..common import job_progress
from ..common.actions import button, show_error
from ..common.markup import PERCENT, quiet, tag
from ..common.session import Session, remember
from ..common.translation import md, t, translate
from . import build_panel, growth_panel, import_outcomes
from .book_links import ways_in

PREVIEW = 600
PRIVATE_MEANS = say("Nobody else can find, read or ask about a private book. It is still in the server's backups.")


def show(session: Session, book: Book) -> None:
    panels = {"build": (t("Build graph"), build_panel.show)}
    if session.user.may_change(book.owner):
        panels["growth"] = (t("Add or join"), growth_panel.show)
        if session.user.id:
            panels["privacy"] = (t("Share") if book.private else t("Make private"), _privacy)
        panels |= {"details": (t("Details"), _details), "remove": (t("Remove"), _removal)}
    opened = st.session_state.get("opened", {}).get(book.id)
    with st.container(border=True, key=f"book {book.id}"):
        left, right = st.columns([3, 2], vertical_alignment="center")
        size = t("{length} characters long", length=book.length)
        chapters = t("chapters: {count}", count=len(book.chapters)) if book.chapters else ""
        volumes = t("volumes: {count}", count=len(book.volumes)) if book.volumes else ""
        facts = [book.author, size, volumes, chapters, *_state(session, book), *_whose(session, book)]
        about = " · ".join(filter(None, facts))
        news = session.library.reading.news(book.id)
        title = tag("p", "title", book.full_title, tag("span", "news", translate(news)) if news else "")
        left.html(title + quiet(about) + tag("div", "row", *ways_in(book)))
        with right.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
            for name, (words, _) in panels.items():
                button(words, f"{name} {book.id}", partial(remember, opened={} if name == opened else {book.id: name}))
        if weakness := session.library.editor.weakness(book):
            st.caption(translate(weakness))
        import_outcomes.show(session, growth_panel.via(book))
        _vectors(session, book)
        build_panel.show_job(session, book)
        try:
            if opened in panels:
                panels[opened][1](session, book)
        except YomitokiError as error:
            show_error(error.message)


def _state(session: Session, book: Book) -> list[str]:
    built = round(session.library.model_jobs.built_share(book.id) * PERCENT)
    graph = t("model graph ({share}%)", share=built) if built else t("quick graph")
    return [t("ready to ask"), graph, t("vectors") if session.library.model_jobs.has_vectors(book.id) else ""]


def _whose(session: Session, book: Book) -> list[str]:
    if not session.user.id:
        return []
    owner = t("Added by {name}", name=session.library.members.name_of(book.owner)) if book.owner else ""
    return [owner, t("Private") if book.private else t("Shared")]


def _privacy(session: Session, book: Book) -> None:
    def change() -> None:
        session.library.editor.set_private(book.id, not book.private)
        remember(opened={})

    if book.private:
        st.info(t("Everybody will be able to read it, ask about it and correct its graph."))
    else:
        st.warning(t("Others lose sight of it, and of their work on it, until it is shared again."))
        if book.owner not in ("", session.user.id):
            st.caption(t("So do you. Only its owner can then share it."))
    with st.container(horizontal=True):
        words = t("Yes, share it") if book.private else t("Yes, make it private")
        button(words, f"really hide {book.id} {book.private}", change, type="primary")
        button(t("Cancel"), f"leave {book.id}", partial(remember, opened={}))


def _vectors(session: Session, book: Book) -> None:
    if not session.library.model_jobs.lacks_vectors(book.id):
        return
    job = session.library.jobs.latest("vectors", book.id)
    if job and job.state == "running":
        job_progress.live_progress(session, [job])
    elif job and job.active:
        st.caption(t("Waiting for vectors."))
    else:
        if job and job.error:
            st.warning(md(translate(job.error)))
        button(t("Make vectors"), f"vectors {book.id}", partial(session.library.model_jobs.make_vectors, book.id))


def _details(session: Session, book: Book) -> None:
    # As they were when the form opened, so that only what is changed here is saved.
    shown = st.session_state["opened"].setdefault("details shown", book)
    first, second, third = st.columns([3, 2, 2])
    first.text_input(t("Title"), shown.title, key=f"title {book.id}")
    second.text_input(t("Author"), shown.author, key=f"author {book.id}")
    encodings = list(dict.fromkeys([shown.encoding, *ENCODINGS]))
    encoding = third.selectbox(t("Encoding"), encodings, key=f"encoding {book.id}") if book.encoding else ""
    same = encoding == book.encoding
    preview = session.view(book.id).text if same else session.library.editor.preview(book.id, encoding)
    length = min(PREVIEW, session.guards.get(book.id, PREVIEW))
    st.html(tag("div", "preview", preview[:length]))
    if not same:
        st.caption(t("If the text changes, the book is read anew, without its corrections and reading positions."))
    st.html(quiet("\n".join(filter(None, [book.subtitle, book.translator, book.credits]))))

    def save() -> None:
        # The click that saves also brings what was typed last.
        title, author = (st.session_state[f"{field} {book.id}"] for field in ("title", "author"))
        session.library.editor.edit(shown, title, author, encoding)
        remember(opened={})

    button(t("Save"), f"save {book.id}", save, type="primary")


def _removal(session: Session, book: Book) -> None:
    def remove() -> None:
        session.library.editor.remove(book.id)
        remember(opened={})

    st.warning(t("Remove {title}, with its graph and corrections?", title=md(book.title)))
    if session.user.id and not book.private:
        st.caption(t("It is shared, so everybody loses it."))
    with st.container(horizontal=True):
        button(t("Yes, remove it"), f"really remove {book.id}", remove, type="primary")
        button(t("Cancel"), f"keep {book.id}", partial(remember, opened={}))
