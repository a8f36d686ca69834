"""Choosing what the Graph page draws. Every choice is a part of the address."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from core.base.story_graph import ENTITY_TYPES, Entity, Graph
from core.facade.for_graphs import MAIN_CAST, Selection
from core.facade.for_reading import View

from ..common import address
from ..common.book_menus import several_books
from ..common.inputs import State, menu, pills, several, slider, toggle
from ..common.markup import stop_name
from ..common.names import other_names
from ..common.session import Session, distinct
from ..common.translation import label, md, t

MOST_DRAWN = 80
ALIASES_SHOWN = 5
RELATION_KINDS_OFFERED = 200
MOST_BOOKS_BESIDE = 3
MOST_STEPS = 3
ENTITY_MENU_WIDTH = 420


@dataclass(frozen=True)
class Display:
    selection: Selection
    by_community: bool
    other_books: list[str]


def pick_entity(words: str, entities: Iterable[Entity], state: State[Any], **style: Any) -> str:
    """Typing any alias finds an entity, and the most important match comes first."""
    names = distinct({entity.id: _with_aliases(entity) for entity in entities})
    return menu(words, names, state, True, placeholder=t("Search for a name"), filter_mode="contains", **style) or ""


def _with_aliases(entity: Entity) -> str:
    if not entity.aliases:
        return entity.name
    return f"{entity.name} ({other_names(entity, ALIASES_SHOWN)})"


def pick_focus(graph: Graph) -> str:
    state = State(
        "focus", st.query_params.get("focus"), lambda entity: address.go(focus=entity, picked=None, scenes=None)
    )
    return pick_entity(t("Focus on"), graph.entities, state)


def pick_display(session: Session, view: View) -> Display:
    commonest = Counter(relation.type for relation in view.graph.relations).most_common(RELATION_KINDS_OFFERED)
    kinds = distinct({kind: label(kind) for kind, _ in commonest})
    types = {kind: label(kind) for kind in ENTITY_TYPES}
    others = [book for book in session.books.values() if book.id != view.id]
    with st.popover(t("Display"), icon=":material/tune:"):
        size = slider(t("How many to show"), 2, MOST_DRAWN, address.number("size", MAIN_CAST))
        shown = several(
            t("Kinds"), types, address.words("kinds", "character"), partial(st.pills, selection_mode="multi")
        )
        relations = several(
            t("Relations"), kinds, address.words("relations"), st.multiselect, placeholder=t("The telling ones")
        )
        by_community = toggle(t("Colour by community"), address.flag("communities"))
        passages = toggle(t("Show passages as nodes"), address.flag("passages"))
        beside = several_books(
            session,
            t("Other books beside it"),
            others,
            address.words("beside"),
            max_selections=MOST_BOOKS_BESIDE,
            placeholder=t("None"),
        )
    return Display(Selection(size, tuple(shown), tuple(relations), passages=passages), by_community, beside)


def pick_reach(graph: Graph, focus: str, selection: Selection) -> Selection:
    if not focus:
        return selection
    left, right = st.columns(2)
    with left:
        steps = {count: str(count) for count in range(1, MOST_STEPS + 1)}
        depth = pills(t("Steps away"), steps, address.number("steps", 1))
    with right:
        path_to = pick_entity(t("Or the path to"), (e for e in graph.characters if e.id != focus), address.text("path"))
    return replace(selection, focus=focus, depth=depth, path_to=path_to)


def pick_moment(session: Session, read: View) -> View:
    """The story slider. It ends where the reader has stopped."""
    whole = read.outline
    stops = [*(stop for stop in whole.stops if stop < read.until), read.until]
    if len(stops) < 2:
        return read
    moment = address.number("moment", len(stops))
    number = min(max(moment.value, 1), len(stops))
    until = stops[number - 1]
    slider(t("The story up to {place}", place=md(stop_name(read.book, until, whole.length))), 1, len(stops), moment)
    return session.view(read.id, until)
