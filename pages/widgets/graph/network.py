"""The pyvis network, as a component that reports what was clicked."""

import streamlit as st

from core.base.types import ENTITY_TYPES, digest
from core.library import Selection, View, network_script

from .. import ASSETS
from ..common import address
from ..common.language import label, t
from ..common.markup import quiet, tag, text
from ..common.session import Session

SCRIPT = (ASSETS / "graph_view.js").read_text("utf-8")


def show(session: Session, views: list[View], selection: Selection, by_community: bool) -> None:
    words = sorted({*ENTITY_TYPES, *(word for v in views for r in v.graph.relations for word in (r.type, r.role))})
    picture = session.reader.picture(views, selection, by_community, {word: label(word) for word in words if word})
    component = st.components.v2.component("yomitoki_graph", js=network_script() + SCRIPT, isolate_styles=False)
    component(
        key="network",
        data={
            "version": digest(repr(picture)),
            "nodes": picture.nodes,
            "edges": picture.edges,
            "label": t("Character graph"),
        },
        on_picked_change=lambda: address.go(picked=st.session_state["network"].get("picked")),
    )
    hidden = t(
        "Hidden: entities {entities}, relations {relations}",
        entities=sum(len(view.graph.entities) for view in views) - picture.entities,
        relations=sum(len(view.graph.relations) for view in views) - picture.relations,
    )
    keys = [
        f'<span><span style="color:{colour}">●</span> {text(name)}</span>' for name, colour in picture.legend.items()
    ]
    keys += [tag("span", "", text(words)) for words in (t("Grey line: appear together. Dashed: inferred."), hidden)]
    st.html(tag("div", "row quiet", *keys))
    if selection.path_to and not picture.relations:
        st.html(quiet(t("No path joins these two.")))
