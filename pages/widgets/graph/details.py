"""What stands behind a node or an edge."""

import re
from functools import partial

import streamlit as st

from core.base.types import APPEARS_WITH, FIXED_RELATIONS, Entity, Relation
from core.library import View, passages_csv, passages_markdown

from ..common import address, charts
from ..common.actions import button
from ..common.address import link
from ..common.controls import download
from ..common.language import label, t
from ..common.markup import cite, heading, quiet, quote, tag, text
from ..common.panels import properties, statement
from ..common.session import Session

MOST_SHOWN = 40


def show(session: Session, views: list[View], focus: str) -> None:
    picked = st.query_params.get("picked", "").partition(">")[0]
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


def _by_interest(relations: list[Relation]) -> list[Relation]:
    return sorted(relations, key=lambda r: (r.type not in FIXED_RELATIONS, r.type == APPEARS_WITH, -r.weight))


def _first_appearance(session: Session, view: View, entity: Entity) -> str:
    return quote(session, view.sentence_span(*entity.spans[0]), entity.spans[:1])


def _entity(session: Session, view: View, entity: Entity) -> None:
    about = [label(entity.type), t("mentions: {count}", count=entity.mentions)]
    if entity.aliases:
        about.append(t("also: {names}", names=", ".join(entity.aliases)))
    st.html(tag("p", "title", text(entity.name)) + quiet(" · ".join(about)) + tag("p", "", text(entity.description)))
    name = f"{view.book.title} {entity.name}"
    with st.container(horizontal=True):
        with st.popover(t("Every passage"), icon=":material/download:"):
            st.caption(t("Each passage that names them, with its chapter and position."))
            download("Markdown", name, "md", partial(passages_markdown, view, entity))
            download("CSV", name, "csv", partial(passages_csv, view, entity))
        if st.query_params.get("focus") != entity.id and view.id == session.book.id:
            button(
                t("Focus"),
                f"focus {entity.id}",
                partial(address.go, focus=entity.id),
                icon=":material/center_focus_strong:",
            )
    st.html(heading(t("First appearance")) + _first_appearance(session, view, entity))
    charts.by_chapter(session, view.id, view.until, (start for start, _ in entity.spans), t("Mentions"))
    relations = _by_interest(view.graph.relations_of(entity.id))
    rows = (
        tag(
            "div",
            "triple",
            statement(view.graph.triple(r)),
            tag("footer", "", cite(session, view.id, r.start, r.end), f"×{r.weight}"),
        )
        for r in relations[:MOST_SHOWN]
    )
    st.html(heading(t("Relations"), len(relations)) + tag("div", "scroll short", *rows))


def _relation(session: Session, view: View, relation: Relation) -> None:
    origin = {"quick": t("Found by rule"), "model": t("Found by the model"), "user": t("Added by a reader")}
    note = t("No sentence says so. It follows from these.") if relation.inferred else origin[relation.origin]
    names = [span for end in (relation.source, relation.target) for span in view.graph.by_id[end].spans]
    sentences = [
        quote(session, view.span(start, end), [span for span in names if start <= span[0] < end])
        for start, end in relation.spans[:MOST_SHOWN]
    ]
    st.html(
        tag("div", "triple", statement(view.graph.triple(relation)), tag("footer", "", properties(relation.properties)))
        + quiet(note)
        + heading(t("Sentences"), relation.weight)
        + tag("div", "scroll", *sentences)
    )


def who_is_who(session: Session, view: View, count: int) -> None:
    cards = []
    for entity in view.graph.characters[:count]:
        ties = [r for r in _by_interest(view.graph.relations_of(entity.id)) if r.type in FIXED_RELATIONS]
        cards.append(
            tag(
                "div",
                "panel",
                tag("p", "title", link(entity.name, "Graph", book=view.id, focus=entity.id)),
                quiet(", ".join(entity.aliases[:6])),
                tag("p", "", text(entity.description)),
                *(tag("div", "triple", statement(view.graph.triple(tie))) for tie in ties[:3]),
                "" if entity.description else _first_appearance(session, view, entity),
            )
        )
    st.subheader(t("Who is who"), anchor=False)
    st.html(tag("div", "who", *cards))
