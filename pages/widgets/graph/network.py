"""The pyvis network, as a component that reports what was clicked."""

from functools import cache
from pathlib import Path

import streamlit as st

from core.base.types import digest
from core.books.shelf import View
from core.graph import drawing
from core.graph.drawing import Picture, Subject, draw, vis_script
from core.graph.selection import Selection

from .. import ASSETS
from ..common.language import label, language, t
from ..common.markup import quiet, tag, text
from ..common.session import Session, remember

PICTURE_BYTES = 100_000


@cache
def _script() -> str:
    # The bundle expects to be loaded as a CommonJS module.
    bundle = f"const vis = {{}};\n(function (module, exports) {{\n{vis_script()}\n}})({{ exports: vis }}, vis);\n"
    ours = (Path(drawing.__file__).with_name("network.js"), ASSETS / "graph_view.js")
    return bundle + "".join(path.read_text("utf-8") for path in ours)


def show(session: Session, views: list[View], selection: Selection, by_community: bool) -> None:
    def paint() -> Picture:
        subjects = [
            Subject(view.graph, session.view(view.id).graph, view.quote_around, view.book.title) for view in views
        ]
        return draw(subjects, selection, by_community, label)

    state = [(view.id, view.until, view.entry.revision, session.positions.get(view.id)) for view in views]
    version = digest(repr((state, selection, by_community, language())))
    picture = session.library.shelf.cached(("picture", version), PICTURE_BYTES, paint)
    component = st.components.v2.component("yomitoki_graph", js=_script(), isolate_styles=False)
    component(
        key="network",
        data={"version": version, "nodes": picture.nodes, "edges": picture.edges, "label": t("Character graph")},
        on_picked_change=lambda: remember(picked=st.session_state["network"].get("picked")),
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
