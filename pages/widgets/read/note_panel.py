"""Highlights and notes on the Read page: making one from a selection, editing it, and the list."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from core.facade.for_reading import LONGEST_NOTE, Note, View

from .. import ASSETS
from ..common import address
from ..common.actions import attempt, button
from ..common.controls import download, one_page
from ..common.inputs import kept, line
from ..common.markup import cite, highlighted, paragraph_in, quiet, tag
from ..common.session import Session
from ..common.translation import t

SCRIPT = (ASSETS / "selection.js").read_text("utf-8")
NOTES_A_PAGE = 10
SHOWN = 120  # characters of a highlight, in the list


def note_address(key: str) -> str:
    return "Read?" + urlencode(address.here(note=key, who=None))


def watch_selection(session: Session, view: View) -> None:
    def highlight() -> None:
        chosen = st.session_state["selection"].get("chosen") or {}
        if isinstance(chosen, dict) and isinstance(chosen.get("near"), int):
            key = session.library.notebook.add_selection(view, chosen["near"], str(chosen.get("words")))
            if chosen.get("note"):
                address.go(note=key)

    with st.container(key="unseen-selection"):
        component = st.components.v2.component("yomitoki_selection", js=SCRIPT, isolate_styles=False)
        labels = {"highlight": t("Highlight"), "note": t("Add a note")}
        component(key="selection", data=labels, on_chosen_change=partial(attempt, "selection", highlight))


def show_editor(session: Session, view: View) -> None:
    key = st.query_params.get("note", "")
    notebook = session.library.notebook
    if not (note := notebook.notes(view).get(key)):
        return

    def keep() -> None:
        """Also when the field loses focus, since Back closes the dialog."""
        notebook.write(key, st.session_state[f"note {key}"])

    def save() -> None:
        keep()
        address.go(note=None)

    @st.dialog(t("Your note"), dismissible=False)  # Escape would close it before the text is sent
    def show() -> None:
        def remove() -> None:
            notebook.remove(key)
            address.go(note=None)

        if "note" not in st.query_params:
            st.rerun()
        st.html(tag("div", "quote", paragraph_in(view.book.language, highlighted(note, ()))))
        on_leaving = partial(attempt, f"save note {key}", keep)
        st.text_area(t("Note"), note.note, max_chars=LONGEST_NOTE, key=f"note {key}", on_change=on_leaving)
        with st.container(horizontal=True):
            button(t("Save"), f"save note {key}", save, type="primary")
            button(t("Remove the highlight"), f"remove note {key}", remove)

    show()


def show_list(session: Session, view: View) -> None:
    notebook = session.library.notebook
    count = len(notebook.notes(view))
    further = notebook.further_on(view)
    with st.expander(t("Your notes: {count}", count=count + further), key="notes"):
        if further:
            st.caption(t("Beyond your guard: {count}", count=further))
        if not count:
            st.caption(t("Select some words in the text to highlight them, or to add a note."))
            return
        words = line(t("Search your notes"), kept(f"note search {view.id}", ""), icon=":material/search:")
        listed = st.container()
        found = one_page(list(notebook.notes(view, words).items()), NOTES_A_PAGE, "notes")
        listed.html(Markup().join(_entry(session, view, *item) for item in found) or quiet(t("Nothing found.")))
        with st.container(horizontal=True):
            for form, name in (("md", "Markdown"), ("csv", "CSV")):
                download(name, f"{view.book.title} notes", form, partial(notebook.export, view, form))


def _entry(session: Session, view: View, key: str, note: Note) -> Markup:
    words = note.text[:SHOWN] + "…" * (len(note.text) > SHOWN)
    where = cite(session, view.id, note.start, note.end) if note.start < note.end else t("No longer in the book")
    edit = Markup('<a class="inside" href="{}">{}</a>').format(note_address(key), t("Edit"))
    own = tag("div", "own-note", note.note) if note.note else ""
    return tag("div", "quote", paragraph_in(view.book.language, words), own, tag("footer", "", where, edit))
