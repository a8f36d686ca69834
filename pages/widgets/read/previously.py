"""“Previously”: the last scenes, for a reader who comes back after a break."""

from functools import partial

import streamlit as st

from core.facade.for_reading import scenes_in

from ..common.actions import button
from ..common.address import link
from ..common.markup import heading, quiet, tag
from ..common.scene_list import scene_list
from ..common.session import Session
from ..common.translation import t
from .card_dialog import link_to

SCENES = 3
PEOPLE = 8


def note_return(session: Session, book: str) -> None:
    """Before the page saves the place, which ends the break."""
    reading = session.library.reading
    if reading.returns_after_a_break(book) and (place := reading.place(book)):
        _returns()[book] = place.reached


def is_due(book: str) -> bool:
    return bool(_returns().get(book))


def show(session: Session, book: str) -> None:
    """Only up to where they stopped, even with no guard."""
    view = session.view(book, _returns()[book])
    scenes = scenes_in(view)[-SCENES:]
    people = dict.fromkeys(person for scene in reversed(scenes) for person in scene.people)
    with st.container(border=True, key="previously"):
        who = tag("div", "row", *(link_to(view.graph.by_id[person]) for person in list(people)[:PEOPLE]))
        st.html(heading(t("Previously")) + scene_list(view, scenes, link_to) + quiet(t("Who was there")) + who)
        with st.container(horizontal=True, vertical_alignment="center"):
            button(t("Go on reading"), f"caught up {book}", partial(_returns().pop, book, None), type="primary")
            if view.id in session.guards:  # or the timeline would run on past their place
                st.html(link(t("The whole timeline"), "Graph", book=book, view="timeline"), width="content")


def _returns() -> dict[str, int]:
    returns: dict[str, int] = st.session_state.setdefault("returns", {})
    return returns
