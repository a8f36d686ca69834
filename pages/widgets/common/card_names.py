"""The other names on a character's card, each of which can be split off in one step."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from core.base.story_graph import Entity
from core.facade.for_graphs import Corrections
from core.facade.for_reading import View

from . import address
from .actions import button
from .following import correct
from .markup import heading, quiet, tag
from .names import shown_name
from .session import Session, remember
from .translation import t

ROWS_WITHOUT_SCROLLING = 6
SCROLLED_HEIGHT = 175  # pixels, which cut a row in half to show that there are more


def review_link(view: View, entity: Entity) -> Markup:
    return address.link(t("Check the cast"), "Graph", book=view.id, view="check", focus=entity.id)


def show(session: Session, view: View, entity: Entity) -> None:
    if entity.aliases:
        st.html(heading(t("Other names"), len(entity.aliases)))
        scrolls = len(entity.aliases) > ROWS_WITHOUT_SCROLLING
        with st.container(key="other-names", gap=None, border=False, height=SCROLLED_HEIGHT if scrolls else "content"):
            # A guess is the likeliest to be wrong, so it must not be out of sight.
            for form in sorted(entity.aliases, key=lambda form: form not in entity.guessed):
                _row(session, view, entity, form)
    _offer_undo(session, view, entity)


def _row(session: Session, view: View, entity: Entity, form: str) -> None:
    def split_off(corrections: Corrections) -> None:
        remember(split_off=(view.id, entity.name, form, corrections.disown(entity, form)))

    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.html(tag("span", "", shown_name(entity, form), tag("small", "quiet", f" ×{len(entity.uses[form])}")))
        if len(entity.uses) > 1:
            work = partial(correct, session, view, split_off)
            button(t("Not this person"), f"disown {entity.id} {form}", work, type="tertiary")


def _offer_undo(session: Session, view: View, entity: Entity) -> None:
    book, name, form, key = st.session_state.get("split_off", ("", "", "", ""))
    if (book, name) != (view.id, entity.name):
        return
    if any(correction.key == key for correction in session.library.corrections(book).history()):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(quiet(t("“{name}” is now someone else.", name=form)))
            undo = partial(correct, session, view, lambda corrections: corrections.undo(key))
            button(t("Undo"), f"rejoin {key}", undo, icon=":material/undo:", type="tertiary")
