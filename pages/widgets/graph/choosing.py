"""Choosing what the Graph page draws."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from core.base.types import ENTITY_TYPES, Entity, Graph
from core.books.shelf import View
from core.graph.selection import MAIN_CAST, Selection

from ..common.language import label, md, t
from ..common.markup import stop_name
from ..common.session import Session, distinct, kept, mirrored, remember

MOST_DRAWN = 80


@dataclass(frozen=True)
class Display:
    selection: Selection
    by_community: bool
    other_books: list[str]


def pick_entity(words: str, entities: Iterable[Entity], index: int | None = None, **state: Any) -> str | None:
    """Typing any alias finds an entity, and the most important match comes first."""
    names = distinct({e.id: e.name + (f" ({', '.join(e.aliases[:5])})" if e.aliases else "") for e in entities})
    hint = t("Search for a name")
    chosen: str | None = st.selectbox(
        words, names, index, names.__getitem__, placeholder=hint, filter_mode="contains", **state
    )
    return chosen


def _chosen(name: str, graph: Graph) -> str | None:
    value = st.session_state.get(name)
    return value if value in graph.by_id else None


def pick_focus(graph: Graph) -> None:
    state = mirrored("focus menu", _chosen("focus", graph), lambda entity: remember(focus=entity, picked=entity))
    pick_entity(t("Focus on"), graph.entities, **state)


def pick_display(session: Session, view: View) -> Display:
    kinds = [kind for kind, _ in Counter(relation.type for relation in view.graph.relations).most_common(200)]
    others = [book for book in session.books if book != view.id]
    with st.popover(t("Display"), icon=":material/tune:"):
        size = st.slider(t("How many to show"), 2, MOST_DRAWN, **kept("drawn", MAIN_CAST))
        types = st.pills(
            t("Kinds"), ENTITY_TYPES, selection_mode="multi", format_func=label, **kept("types", ["character"])
        )
        relations = st.multiselect(
            t("Relations"),
            kinds,
            format_func=label,
            placeholder=t("The telling ones"),
            **kept("relations", [], lambda chosen: set(chosen) <= set(kinds)),
        )
        by_community = st.toggle(t("Colour by community"), **kept("communities", False))
        passages = st.toggle(t("Show passages as nodes"), **kept("passage nodes", False))
        other_books = st.multiselect(
            t("Other books beside it"),
            others,
            format_func=session.names.__getitem__,
            max_selections=3,
            placeholder=t("None"),
            **kept("other books", [], lambda chosen: set(chosen) <= set(others)),
        )
    return Display(Selection(size, tuple(types), tuple(relations), passages=passages), by_community, other_books)


def pick_reach(graph: Graph, selection: Selection) -> Selection:
    if not (focus := _chosen("focus", graph)):
        return selection
    others = {entity.id: entity for entity in graph.characters if entity.id != focus}
    left, right = st.columns(2)
    depth = left.segmented_control(t("Steps away"), (1, 2, 3), required=True, **kept("steps", 1))
    with right:
        path_to = pick_entity(t("Or the path to"), others.values(), **kept("path to", None, others.__contains__))
    return replace(selection, focus=focus, depth=depth, path_to=path_to or "")


def pick_moment(session: Session, read: View) -> View:
    """The story slider. It ends where the reader has stopped."""
    whole = read.entry.book
    stops = [*(stop for stop in whole.stops if stop < read.until), read.until]
    if len(stops) < 2:
        return read
    moment = kept(f"moment {read.id} {read.until}", len(stops))
    until = stops[st.session_state[moment["key"]] - 1]
    st.slider(
        t("The story up to {place}", place=md(stop_name(read.book, until, whole.length))), 1, len(stops), **moment
    )
    return session.library.view(read.id, until)
