"""Choosing what the Graph page draws."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import streamlit as st

from core.graph.selection import MAIN_CAST, Selection
from core.model import ENTITY_TYPES, Entity, Graph
from core.retrieval.shelf import View

from .language import label, t
from .markup import place, quiet
from .session import Session, kept, mirrored, remember

MOST_DRAWN = 80


@dataclass(frozen=True)
class Display:
    selection: Selection
    by_community: bool
    other_books: list[str]


def entity_names(entities: Iterable[Entity]) -> dict[str, str]:
    """With their aliases, so that typing any of them finds the entity. Two may have been given one name."""
    names: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for entity in entities:
        name = entity.name + (f" ({', '.join(entity.aliases[:5])})" if entity.aliases else "")
        uses[name] += 1
        names[entity.id] = name if uses[name] == 1 else f"{name} #{uses[name]}"
    return names


def _chosen(name: str, graph: Graph) -> str | None:
    value = st.session_state.get(name)
    return value if value in graph.by_id else None


def pick_focus(graph: Graph) -> None:
    names = entity_names(graph.entities)
    st.selectbox(
        t("Focus on"),
        names,
        None,
        format_func=names.__getitem__,
        placeholder=t("Search for a name"),
        **mirrored("focus menu", _chosen("focus", graph), lambda entity: remember(focus=entity, picked=entity)),
    )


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
    names = entity_names(entity for entity in graph.characters if entity.id != focus)
    left, right = st.columns(2)
    depth = left.segmented_control(t("Steps away"), (1, 2, 3), required=True, **kept("steps", 1))
    path_to = right.selectbox(
        t("Or the path to"),
        names,
        None,
        format_func=names.__getitem__,
        placeholder=t("Search for a name"),
        **kept("path to", None, names.__contains__),
    )
    return replace(selection, focus=focus, depth=depth, path_to=path_to or "")


def pick_moment(session: Session, read: View) -> View:
    """The story slider. It ends where the reader has stopped."""
    whole = read.entry.book
    stops = [*(stop for stop in whole.stops if stop < read.until), read.until]
    if len(stops) < 2:
        return read
    moment = kept(f"moment {read.id} {read.until}", len(stops))
    until = stops[st.slider(t("The story up to"), 1, len(stops), **moment) - 1]
    st.html(quiet(t("As it stood at the end of: {place}", place=place(read.book, until - 1, whole.length))))
    return session.library.view(read.id, until)
