"""The ways to add a book, and what became of each."""

import streamlit as st

from core.formats import SUFFIXES
from core.formats.encoding import ENCODINGS
from core.library.jobs import Job
from core.sources import catalogue, download

from ..common import progress as work
from ..common.language import md, t, told
from ..common.markup import quiet, tag, text
from ..common.session import Session, action, remember

SHOWN_WORKS = 15


def show(session: Session) -> None:
    files, aozora, address, pasted = st.tabs([t("Files"), t("Aozora Bunko"), t("Address"), t("Paste text")])
    with files:
        _files(session)
    with aozora:
        _aozora(session)
    with address, st.form("address", border=False):
        url = st.text_input(t("A card or file on Aozora Bunko, or a book on Project Gutenberg"), placeholder="https://")
        if st.form_submit_button(t("Add")):
            # Checked first, so that nothing typed here can name a file on the server.
            action(lambda: work.add_book(session, download.allowed(url)))()
            st.rerun()
    with pasted, st.form("pasted", border=False):
        title, body = st.text_input(t("Title"), max_chars=100), st.text_area(t("Text"), height=160)
        if st.form_submit_button(t("Add")):
            name = title.replace("/", "／").replace("\\", "＼").strip() or t("Pasted text")
            work.add_book(session, f"{name}.txt", body.encode("utf-8", "replace"))
            st.rerun()
    jobs = [job for job in session.jobs.of("import") if job.owner == session.person]
    work.live_progress(session, jobs)
    _outcomes(session, [job for job in jobs if not job.active])


def _files(session: Session) -> None:
    key = f"files {st.session_state.get('drops', 0)}"

    def add() -> None:
        for file in st.session_state[key]:
            work.add_book(session, file.name, file.getvalue(), st.session_state.get("encoding") or "")
        remember(drops=st.session_state.get("drops", 0) + 1)  # a new key empties the box

    st.file_uploader(
        t("Drop books here: text, EPUB, PDF, HTML, Markdown, Word, or a zip of them"),
        SUFFIXES,
        accept_multiple_files=True,
        key=key,
        on_change=action(add),
    )
    with st.expander(t("A text file was refused or garbled?"), type="compact"):
        st.selectbox(t("Encoding"), ENCODINGS, None, key="encoding", placeholder=t("Recognise it"), width=260)


def _aozora(session: Session) -> None:
    present = catalogue.cache_file().exists()
    query = st.text_input(t("Title, reading or author"), icon=":material/search:") if present else ""
    works = catalogue.search_catalogue(query) if query.strip() else []
    for found in works[:SHOWN_WORKS]:
        with st.container(horizontal=True, vertical_alignment="center"):
            about = [found.author, found.spelling, *[t("in copyright")] * found.copyrighted]
            st.html(tag("p", "", text(found.title)) + quiet(" · ".join(about)))
            st.button(t("Add"), key=f"add {found.id}", on_click=action(work.add_book, session, found.url))
    if query.strip():
        st.caption(t("{shown} of {count} works", shown=min(len(works), SHOWN_WORKS), count=len(works)))
    if not present:
        st.caption(t("The catalogue is fetched once from aozora.gr.jp, and then searched on this machine."))
    if st.button(t("Update the catalogue") if present else t("Fetch the catalogue")):
        with st.spinner(t("Fetching…")):
            action(catalogue.download_catalogue)()
        st.rerun()


def _outcomes(session: Session, jobs: list[Job]) -> None:
    results = [added for job in jobs for added in job.result or ()]
    failures = [(job.subject, job.error) for job in jobs if job.error]
    failures += [(added.source, added.error.message) for added in results if added.error]
    for source, reason in failures:
        st.error(md(f"{source}: {told(reason)}"))
    if known := [added.book.title for added in results if added.book and added.known]:
        st.info(t("Already in the library: {titles}", titles=md(", ".join(dict.fromkeys(known)))))
    if failures or known:
        st.button(t("Dismiss"), type="tertiary", on_click=action(session.jobs.dismiss, jobs))
