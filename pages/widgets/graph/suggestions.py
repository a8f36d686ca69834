"""“Is this right?”: the likeliest merges and ties that the rules did not dare to draw."""

from functools import partial

import streamlit as st

from core.base.story_graph import Relation
from core.facade.for_reading import View

from ..common.actions import button
from ..common.markup import quote, tag
from ..common.panels import statement
from ..common.session import Session
from ..common.translation import t

SHOWN = 6


def show(session: Session, view: View) -> None:
    if not view.graph.suggestions:
        return
    with st.expander(t("Is this right?"), icon=":material/help:", key="suggesting"):
        st.caption(t("The book hints at these. Your answer can be undone under Correct the graph."))
        for relation in view.graph.suggestions[:SHOWN]:
            words, answers = st.columns([4, 1], vertical_alignment="center")
            names = [span for end in (relation.source, relation.target) for span in view.graph.by_id[end].spans]
            words.html(
                tag("div", "triple", statement(view.graph.triple(relation)))
                + quote(session, relation.evidence[0], names)
            )
            with answers.container(horizontal=True):
                verdict_buttons(session, view, relation)


def verdict_buttons(session: Session, view: View, relation: Relation) -> None:
    corrections = session.library.corrections(view.id)
    button(t("Right"), f"right {relation.id}", partial(corrections.confirm, relation), icon=":material/check:")
    button(t("Wrong"), f"wrong {relation.id}", partial(corrections.unrelate, relation), icon=":material/close:")
