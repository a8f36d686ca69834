"""The pyvis network, as a component that reports what was clicked."""

import streamlit as st
from markupsafe import Markup

from core.base.digests import digest
from core.base.story_graph import ENTITY_TYPES, FAMILY
from core.facade.for_graphs import Picture, Selection, line_word, network_script
from core.facade.for_reading import View

from .. import ASSETS
from ..common import address
from ..common.markup import quiet, tag, text
from ..common.session import Session
from ..common.translation import label, md, role, t

SCRIPT = (ASSETS / "graph_view.js").read_text("utf-8")


def show(session: Session, views: list[View], selection: Selection, by_community: bool) -> None:
    relations = [relation for view in views for relation in view.graph.relations]
    labels = {word: label(word) for word in sorted({*ENTITY_TYPES, *(relation.type for relation in relations)})}
    labels |= {word: role(word) for word in sorted({line_word(r) for r in relations}) if word not in labels}
    picture = session.library.picture(views, selection, by_community, labels)
    _mount(picture, t("Character graph"))
    hidden = t(
        "Hidden: entities {entities}, relations {relations}",
        entities=sum(len(view.graph.entities) for view in views) - picture.entities,
        relations=sum(len(view.graph.relations) for view in views) - picture.relations,
    )
    key = Markup('<span><span style="color:{}">●</span> {}</span>')
    keys = [key.format(colour, text(name)) for name, colour in picture.legend.items()]
    keys += [tag("span", "", words) for words in (t("Grey line: they talk. Dashed: inferred."), hidden)]
    st.html(tag("div", "row quiet", *keys))
    if selection.path_to and not picture.relations:
        st.html(quiet(t("No path joins these two.")))


def show_tree(session: Session, view: View, focus: str) -> None:
    """Of the character in focus, or else of the first who has a family."""
    graph = view.graph
    related = {end for r in graph.relations if r.type in FAMILY for end in (r.source, r.target)}
    person = focus if focus in graph.by_id else next((e.id for e in graph.characters if e.id in related), "")
    if person not in related:
        name = md(graph.by_id[person].name if person else view.book.title)
        st.info(t("No family has been found for {name}. You can add a tie under Correct the graph.", name=name))
        return
    _mount(session.library.family_tree(view, person), t("Family tree"))
    key = t(
        "Dashed: inferred. Click a line for its evidence. Drag to move the tree. Focus on someone to see their family."
    )
    st.html(quiet(key))


def _mount(picture: Picture, name: str) -> None:
    component = st.components.v2.component("yomitoki_graph", js=network_script() + SCRIPT, isolate_styles=False)
    component(
        key="network",
        data={"version": digest(repr(picture)), "label": name, **vars(picture)},
        on_picked_change=lambda: address.go(picked=st.session_state["network"].get("picked")),
    )
