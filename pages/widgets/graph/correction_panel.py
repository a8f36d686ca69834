"""The panel that corrects the graph, and the list of what has been corrected."""

from functools import partial
from typing import assert_never

import streamlit as st

from core.base import facts
from core.base.digests import digest
from core.facade.for_graphs import Correction
from core.facade.for_reading import View

from ..common import address
from ..common.actions import button
from ..common.following import correct
from ..common.inputs import State, pills
from ..common.markup import quiet, tag
from ..common.session import Session, remember
from ..common.translation import label, role, t
from .correction_forms import FORMS, Form, kind_names
from .graph_menus import ENTITY_MENU_WIDTH, pick_entity

FORM_WIDTH = 620


def warn_of_lapsed(session: Session, view: View) -> None:
    if count := sum(bool(correction.missing) for correction in session.library.corrections(view.id).history()):
        st.warning(
            t("Corrections that no longer apply: {count}. They are listed under Correct the graph.", count=count)
        )


def show(session: Session, view: View) -> None:
    panel = st.expander(t("Correct the graph"), icon=":material/edit:", key="correcting", on_change="rerun")
    if panel.open:
        with panel:
            if session.user.id and not view.book.private:
                st.caption(t("This book is shared, so a correction changes its graph for everybody."))
            _form(session, view)
            made = session.library.corrections(view.id)
            for correction in reversed(made.history()):
                _listed(session, view, correction)
            if count := made.further_on():
                st.caption(t("Corrections made further on in the book, and hidden until then: {count}", count=count))


def _form(session: Session, view: View) -> None:
    kind = pills(t("Correction"), kind_names(), address.text("correction", "merge"))
    entity = None
    if kind != "entity":
        picked = st.query_params.get("picked") or st.query_params.get("focus")
        state = State(f"corrected {view.id}", picked, lambda chosen: address.go(picked=chosen or "nothing"))
        entity = view.graph.by_id.get(pick_entity(t("Entity"), view.graph.entities, state, width=ENTITY_MENU_WIDTH))
    name = digest(view.id, kind, entity.id if entity else "", str(st.session_state.get("corrections made")))
    with st.container(width=FORM_WIDTH):
        apply = FORMS[kind](Form(view, name), entity) if entity or kind == "entity" else None

    def make() -> None:
        if apply:
            correct(session, view, apply)
            remember(**{"corrections made": name})

    button(t("Apply"), f"apply {name}", make, type="primary", disabled=apply is None)


def _listed(session: Session, view: View, correction: Correction) -> None:
    library = session.library
    kind, *parts = _wording(correction.fact)
    names = kind_names() | {"apart": t("Not the same person")}
    words = f"{names[kind]}: " + " · ".join(filter(None, parts))
    lapsed = t("It no longer applies, since the graph has no {names}.", names=", ".join(correction.missing))
    with st.container(horizontal=True, vertical_alignment="center", width=FORM_WIDTH):
        by = quiet(t("By {name}", name=library.members.name_of(correction.owner))) if correction.owner else ""
        st.html(tag("p", "", words) + by + (quiet(lapsed) if correction.missing else ""))
        if library.user.may_change(correction.owner):
            undo = partial(correct, session, view, lambda corrections: corrections.undo(correction.key))
            button(t("Undo"), f"undo {correction.key}", undo, icon=":material/undo:", type="tertiary")


def _wording(fact: facts.CorrectionFact) -> list[str]:
    """The name of its form on this page, and then what it says."""
    match fact:
        case facts.Sighting():
            return ["entity", fact.form, label(fact.type)]
        case facts.Statement():
            return ["relation", fact.source, role(fact.role) or label(fact.type), fact.target]
        case facts.Unrelate(type="same_as"):
            return ["apart", fact.source, fact.target]
        case facts.Unrelate():
            return ["unrelate", fact.source, label(fact.type), fact.target]
        case facts.Merge():
            return ["merge", fact.form, fact.other]
        case facts.Split():
            return ["split", fact.form]
        case facts.Rename():
            return ["rename", fact.form, fact.name]
        case facts.Retype():
            return ["retype", fact.form, label(fact.type)]
        case facts.Hide():
            return ["hide", fact.form]
        case facts.Assign():
            return ["assign", fact.form, fact.stretch, fact.other]
        case _:
            assert_never(fact)
