"""The ways to add a book, each with what became of it."""

from functools import partial

import streamlit as st

from core.library import ENCODINGS, SUFFIXES

from ..common import progress
from ..common.actions import attempt, button, show_failure
from ..common.language import md, t, translate
from ..common.markup import quiet, tag, text
from ..common.session import Session, remember
from .book_card import ways_in

SHOWN_WORKS = 15


def show(session: Session) -> None:
    ways = {
        "files": (t("Files"), _files),
        "aozora": (t("Aozora Bunko"), _aozora),
        "address": (t("Address"), _address),
        "pasted": (t("Paste text"), _pasted),
    }
    for tab, (via, (_, show_way)) in zip(st.tabs([name for name, _ in ways.values()]), ways.items(), strict=True):
        with tab:
            show_way(session)
            if via != "aozora":
                _outcomes(session, via)


def _files(session: Session) -> None:
    drop = st.session_state.get("drops", 0)

    def add() -> None:
        progress.dismiss_seen(session)
        for file in st.session_state[f"files {drop}"]:
            encoding = st.session_state.get(f"encoding {drop}") or ""
            session.reader.shelving.add(file.name, file.getvalue(), encoding, via="files")
        remember(drops=drop + 1)  # new keys empty the box, and forget the encoding

    words = t("Drop books here: text, EPUB, PDF, HTML, Markdown, Word, or a zip of them")
    st.file_uploader(words, SUFFIXES, accept_multiple_files=True, key=f"files {drop}", on_change=add)
    with st.expander(t("A text file was refused or garbled?"), type="compact"):
        words = t("Encoding of the next files that you drop")
        st.selectbox(words, ENCODINGS, None, key=f"encoding {drop}", placeholder=t("Recognise it"), width=300)


def _add_address(session: Session, url: str, via: str) -> None:
    progress.dismiss_seen(session)
    session.reader.shelving.add_address(url, via)


def _address(session: Session) -> None:
    def add() -> None:
        attempt("address", lambda: _add_address(session, st.session_state["url"], "address"))

    with st.form("address", border=False):
        words = t("A card or file on Aozora Bunko, or a book on Project Gutenberg")
        st.text_input(words, key="url", placeholder="https://")
        st.form_submit_button(t("Add"), on_click=add)
    show_failure("address")


def _pasted(session: Session) -> None:
    def add() -> None:
        progress.dismiss_seen(session)
        name = st.session_state["pasted title"].replace("/", "／").replace("\\", "＼").strip() or t("Pasted text")
        data = st.session_state["pasted text"].encode("utf-8", "replace")
        session.reader.shelving.add(f"{name}.txt", data, "utf-8", via="pasted")

    with st.form("pasted", border=False):
        st.text_input(t("Title"), max_chars=100, key="pasted title")
        st.text_area(t("Text"), height=160, key="pasted text")
        st.form_submit_button(t("Add"), on_click=add)


def _aozora(session: Session) -> None:
    shelving = session.reader.shelving
    present = shelving.search_catalogue("") is not None
    query = st.text_input(t("Title, reading or author"), icon=":material/search:") if present else ""
    works = shelving.search_catalogue(query) or []
    for work in works[:SHOWN_WORKS]:
        with st.container(horizontal=True, vertical_alignment="center"):
            about = filter(None, [work.author, work.spelling, t("in copyright") if work.copyrighted else ""])
            st.html(tag("p", "", text(work.title)) + quiet(" · ".join(about)))
            button(t("Add"), f"add {work.id}", partial(_add_address, session, work.url, f"work {work.id}"))
        _outcomes(session, f"work {work.id}")
    if query.strip():
        st.caption(t("{shown} of {count} works", shown=min(len(works), SHOWN_WORKS), count=len(works)))
    if not present:
        st.caption(t("The catalogue is fetched once from aozora.gr.jp, and then searched on this machine."))
    if st.button(t("Update the catalogue") if present else t("Fetch the catalogue")):
        with st.spinner(t("Fetching…")):
            attempt("catalogue", shelving.fetch_catalogue)
        st.rerun()
    show_failure("catalogue")


def _outcomes(session: Session, via: str) -> None:
    jobs = [job for job in session.reader.shelving.own("import") if job.via == via]
    progress.live_progress(session, jobs)
    ended = [job for job in jobs if not job.active]
    results = [added for job in ended for added in job.result or ()]
    failures = [(job.subject, job.error) for job in ended if job.error]
    failures += [(added.source, added.error.message) for added in results if added.error]
    for source, reason in failures:
        st.error(md(f"{source}: {translate(reason)}"))
    there = [(session.books[a.book.id], a.known) for a in results if a.book and a.book.id in session.books]
    for book, known in dict.fromkeys(there):
        words = (
            t("Already in the library: {title}", title=book.title) if known else t("Added: {title}", title=book.title)
        )
        st.html(tag("div", "row outcome", tag("span", "", text(words)), *ways_in(book)))
    progress.note_seen(ended)
    if failures:
        button(t("Dismiss"), f"dismiss {via}", partial(progress.dismiss_seen, session), type="tertiary")
