"""What stands behind a node or an edge."""

import re
from functools import partial

import streamlit as st
from markupsafe import Markup

from core.base.story_graph import FIXED_RELATIONS, MEETINGS, Entity, Relation
from core.facade.for_reading import View, card_of, passages_csv, passages_markdown

from ..common import address, card_names, character_card, charts
from ..common.actions import button
from ..common.controls import download
from ..common.following import correct
from ..common.markup import cite, heading, quiet, quote, reveal, tag
from ..common.panels import properties, statement
from ..common.session import Session
from ..common.translation import t

MOST_SHOWN = 40


def show(session: Session, views: list[View], focus: str) -> None:
    picked = st.query_params.get("picked", "").partition(">")[0]
    if picked:
        st.html(reveal(picked, "on-phones"))  # where the details lie far below what was tapped
    for view in views:
        if picked in view.graph.by_id:
            return _entity(session, view, view.graph.by_id[picked])
        for relation in view.graph.relations:
            if relation.id == picked:
                return _relation(session, view, relation)
        if passage := re.fullmatch(rf"passage:{view.id}:(\d{{1,9}}):(\d{{1,9}})", picked):
            start, end = map(int, passage.groups())
            st.html(quote(session, view.span(start, end)) if start < view.until else quiet(""))
            return None
    st.caption(t("Click a character to see who they are, or a line to see the sentences behind it."))
    graph = views[0].graph
    return _entity(session, views[0], graph.by_id.get(focus, graph.entities[0])) if graph.entities else None


def link_to(entity: Entity) -> Markup:
    return address.link(entity.name, "Graph", "", **st.query_params.to_dict() | {"picked": entity.id})


def _entity(session: Session, view: View, entity: Entity) -> None:
    own = card_of(view, entity)
    st.html(character_card.head(own) + card_names.review_link(view, entity))
    with st.container(horizontal=True):
        _every_passage(session.view(view.id), entity)
        if st.query_params.get("focus") != entity.id and view.id == session.book.id:
            focus = partial(address.go, focus=entity.id)
            button(t("Focus"), f"focus {entity.id}", focus, icon=":material/center_focus_strong:")
    card_names.show(session, view, entity)
    st.html(character_card.body(session, view, own, link_to))
    charts.by_chapter(session, view.id, view.until, (start for start, _ in entity.spans), t("Mentions"))
    others = [r for r in view.graph.relations_of(entity.id) if not r.role and r.type not in MEETINGS]
    others.sort(key=lambda relation: (relation.type not in FIXED_RELATIONS, -relation.weight))
    rows = (
        tag(
            "div",
            "triple",
            statement(view.graph.triple(r)),
            tag("footer", "", cite(session, view.id, r.start, r.end), f"×{r.weight}"),
        )
        for r in others[:MOST_SHOWN]
    )
    if others:
        st.html(heading(t("Relations"), len(others)) + tag("div", "scroll short", *rows))


def _every_passage(read: View, entity: Entity) -> None:
    """Up to the guard, wherever the story slider stands."""
    name = f"{read.book.title} {entity.name}"
    entity = read.graph.by_form.get(entity.main_form, entity)
    with st.popover(t("Every passage"), icon=":material/download:"):
        st.caption(t("Each passage that names them, refers to them or holds their speech, as far as you have read."))
        download("Markdown", name, "md", partial(passages_markdown, read, entity))
        download("CSV", name, "csv", partial(passages_csv, read, entity))


def _relation(session: Session, view: View, relation: Relation) -> None:
    origin = {"quick": t("Found by rule"), "model": t("Found by the model"), "user": t("Added by a reader")}
    note = t("No sentence was found that says so. These point to it.") if relation.inferred else origin[relation.origin]
    names = [span for end in (relation.source, relation.target) for span in view.graph.by_id[end].spans]
    sentences = [
        quote(session, view.span(start, end), [span for span in names if start <= span[0] < end])
        for start, end in relation.spans[:MOST_SHOWN]
        if start < end
    ]
    st.html(
        tag("div", "triple", statement(view.graph.triple(relation)), tag("footer", "", properties(relation.properties)))
        + quiet(note)
    )
    if relation.inferred and relation.role and relation.id in {r.id for r in session.view(view.id).graph.relations}:
        with st.container(horizontal=True):
            right = partial(correct, session, view, lambda corrections: corrections.confirm(relation))
            wrong = partial(correct, session, view, lambda corrections: corrections.unrelate(relation))
            button(t("Right"), f"right {relation.id}", right, icon=":material/check:")
            button(t("Wrong"), f"wrong {relation.id}", wrong, icon=":material/close:")
    if sentences:
        st.html(heading(t("Sentences"), relation.weight) + tag("div", "scroll", *sentences))
