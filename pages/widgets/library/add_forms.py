"""The ways to add books, each with what became of them."""

from functools import partial

import streamlit as st

from core.base.limits import FILE_MEGABYTES

from ..common import address, controls, job_progress
from ..common.actions import attempt, button, show_failure
from ..common.inputs import State, line, pills, toggle
from ..common.markup import quiet, tag
from ..common.session import Session, remember
from ..common.translation import t, translate
from . import backup_panel, import_outcomes
from .book_card import PRIVATE_MEANS

WORKS_A_PAGE = 10
LONGEST_TITLE = 100
PASTE_BOX_HEIGHT = 160


def show(session: Session) -> None:
    ways = {
        "files": (t("Files"), _files),
        "aozora": (t("Aozora Bunko"), _aozora),
        "address": (t("Address"), _address),
        "pasted": (t("Paste text"), _pasted),
    }
    if session.library.maintenance.allowed:
        ways["upkeep"] = (t("Backup"), backup_panel.show)
    names = {way: name for way, (name, _) in ways.items()}
    via = pills(t("Way to add books"), names, address.text("way", "files"), label_visibility="collapsed")
    with st.container():
        if session.user.id and via != "upkeep":
            toggle(t("Keep the books that I add private"), session.switch("private"), help=translate(PRIVATE_MEANS))
    with st.container():
        ways[via][1](session)
        import_outcomes.show(session, via)
        job_progress.warn_of_downloads(session)


def _files(session: Session) -> None:
    drop = st.session_state.get("drops", 0)

    def add() -> None:
        if st.session_state.get("drops", 0) != drop:
            return  # Streamlit has reported the emptied box again
        job_progress.dismiss_seen(session)
        for file in st.session_state[f"files {drop}"]:
            session.library.editor.add(file.name, file.getvalue(), via="files")
        remember(drops=drop + 1)  # a new key empties the box

    # Any type is let in, since the browser would drop the others without saying how to convert them.
    words = t("Drop books here: text, EPUB, PDF, HTML, Markdown, Word, RTF, or a zip of them")
    st.file_uploader(
        words,
        accept_multiple_files=True,
        key=f"files {drop}",
        on_change=attempt,
        args=("files", add),
        max_upload_size=FILE_MEGABYTES,
    )
    controls.refusal_of_large_files(FILE_MEGABYTES)


def _add_address(session: Session, url: str, via: str) -> None:
    job_progress.dismiss_seen(session)
    session.library.editor.add_address(url, via)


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
        job_progress.dismiss_seen(session)
        name = st.session_state["pasted title"].replace("/", "／").replace("\\", "＼").strip() or t("Pasted text")
        data = st.session_state["pasted text"].encode("utf-8", "replace")
        session.library.editor.add(f"{name}.txt", data, "utf-8", via="pasted")

    with st.form("pasted", border=False):
        st.text_input(t("Title"), max_chars=LONGEST_TITLE, key="pasted title")
        st.text_area(t("Text"), height=PASTE_BOX_HEIGHT, key="pasted text")
        st.form_submit_button(t("Add"), on_click=attempt, args=("pasted", add))


def _aozora(session: Session) -> None:
    present = session.library.editor.search_catalogue("") is not None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if present:
            state = State("work", st.query_params.get("work", ""), lambda new: address.go(work=new or None, works=None))
            query = line(t("Title, reading or author"), state, icon=":material/search:")
        else:
            query = ""
            st.caption(t("The catalogue is fetched once from aozora.gr.jp, and then searched on this machine."))
        fetch = st.button(t("Update the catalogue") if present else t("Fetch the catalogue"))
    if fetch:
        with st.spinner(t("Fetching…")):
            attempt("catalogue", session.library.editor.fetch_catalogue)
        st.rerun()
    show_failure("catalogue")
    works = session.library.editor.search_catalogue(query) or []
    sources = {book.source for book in session.books.values()}
    if query.strip():
        st.caption(t("Works found: {count}", count=len(works)))
    for work in controls.one_page(works, WORKS_A_PAGE, "works"):
        with st.container(horizontal=True, vertical_alignment="center"):
            about = filter(None, [work.author, work.spelling, t("in copyright") if work.copyrighted else ""])
            st.html(tag("p", "", work.title) + quiet(" · ".join(about)))
            words = t("In the library") if work.url in sources else t("Add")
            add = partial(_add_address, session, work.url, f"work {work.id}")
            button(words, f"add {work.id}", add, disabled=work.url in sources)
        import_outcomes.show(session, f"work {work.id}")
