"""One book on the Library page: its state, its details, and its removal."""

import streamlit as st

from core.base.errors import InputError, YomitokiError
from core.base.types import Book
from core.formats.encoding import ENCODINGS
from core.language import FULLY_SUPPORTED, WEAKER_LANGUAGE

from ..common import progress as work
from ..common.language import md, t, told
from ..common.links import link
from ..common.markup import quiet, tag, text
from ..common.session import Session, action, remember
from . import building

PREVIEW = 600


def show(session: Session, book: Book) -> None:
    panels = {
        "build": (t("Build graph"), building.show),
        "details": (t("Details"), _details),
        "remove": (t("Remove"), _removal),
    }
    opened = st.session_state.get("opened", {}).get(book.id)
    with st.container(border=True, key=f"book {book.id}"):
        left, right = st.columns([3, 2], vertical_alignment="center")
        size = t("{length} characters long, chapters: {count}", length=book.length, count=len(book.chapters))
        about = " · ".join(filter(None, [book.author, size, *_state(session, book)]))
        places = ((t("Ask"), "./"), (t("Graph"), "Graph"), (t("Read"), "Read"))
        ways = tag("div", "row", *(link(name, target, book=book.id) for name, target in places))
        left.html(tag("p", "title", text(book.title)) + quiet(about) + ways)
        with right.container(horizontal=True, horizontal_alignment="right"):
            for name, (words, _) in panels.items():
                chosen = {} if name == opened else {book.id: name}
                st.button(words, key=f"{name} {book.id}", on_click=remember, kwargs={"opened": chosen})
        if book.language not in FULLY_SUPPORTED:
            st.caption(told(WEAKER_LANGUAGE))
        _vectors(session, book)
        building.show_job(session, book)
        if opened:
            panels[opened][1](session, book)


def _state(session: Session, book: Book) -> list[str]:
    try:
        built = min(round(session.library.built_share(book.id) * 100), 100)
    except YomitokiError as error:  # one damaged book must not hide the button that removes it
        return [told(error.message)]
    graph = t("model graph ({share}%)", share=built) if built else t("quick graph")
    return [t("ready to ask"), graph, *[t("vectors")] * _has_vectors(session, book)]


def _has_vectors(session: Session, book: Book) -> bool:
    embedder = session.library.embedder()
    return embedder is not None and session.library.catalog.entry(book.id).embedder == embedder.name


def _vectors(session: Session, book: Book) -> None:
    if session.library.embedder() is None or _has_vectors(session, book):
        return
    job = session.jobs.latest("vectors", book.id)
    if job is None and session.library.settings.embeddings == "local":  # cut short by a restart, and free to redo
        work.make_vectors(session.jobs, session.library, book.id)
        remember(resumed=True)
    elif job and job.active:
        work.live_progress(session, [job]) if job.state == "running" else st.caption(t("Waiting for vectors."))
    else:
        if job and job.error:
            st.warning(md(told(job.error)))
        make = action(work.make_vectors, session.jobs, session.library, book.id)
        st.button(t("Make vectors"), key=f"vectors {book.id}", on_click=make)


def _details(session: Session, book: Book) -> None:
    first, second, third = st.columns([3, 2, 2])
    title = first.text_input(t("Title"), book.title, key=f"title {book.id}")
    author = second.text_input(t("Author"), book.author, key=f"author {book.id}")
    encodings = list(dict.fromkeys([book.encoding, *ENCODINGS]))
    encoding = third.selectbox(t("Encoding"), encodings, key=f"encoding {book.id}") if book.encoding else ""
    try:
        same = encoding == book.encoding
        preview = session.view(book.id).text if same else session.library.preview(book.id, encoding)
    except InputError as error:
        st.error(md(told(error.message)))
        return
    st.html(tag("div", "preview", text(preview[: min(PREVIEW, session.positions.get(book.id, PREVIEW))])))
    if not same:
        st.caption(t("If the text changes, the book is read anew, without its corrections and reading positions."))
    st.html(quiet("\n".join(filter(None, [book.subtitle, book.translator, book.credits]))))

    def save() -> None:
        session.library.edit(book.id, title, author, encoding)
        remember(opened={})

    if st.button(t("Save"), type="primary"):
        action(save)()
        st.rerun()


def _removal(session: Session, book: Book) -> None:
    def remove() -> None:
        if building_job := session.jobs.latest("build", book.id):
            building_job.stop.set()
        session.library.remove(book.id)
        remember(opened={})

    st.warning(t("Remove {title}, with its graph and corrections?", title=md(book.title)))
    with st.container(horizontal=True):
        st.button(t("Yes, remove it"), type="primary", on_click=action(remove))
        st.button(t("Cancel"), on_click=remember, kwargs={"opened": {}})
