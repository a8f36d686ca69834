"""The Graph page: the character chart, and the sentences behind every line of it."""

from functools import partial

import streamlit as st

from pages.widgets.common import controls, links
from pages.widgets.common.language import md, t
from pages.widgets.common.session import remember
from pages.widgets.graph import choosing as graph_controls
from pages.widgets.graph import corrections
from pages.widgets.graph import details as graph_details
from pages.widgets.graph import network as graph_view
from pages.widgets.shell.frame import page

EXPORTS = {"json": "JSON", "graphml": "GraphML", "csv": "CSV", "html": "HTML"}

with page(t("Graph")) as session:
    if entity := links.arrival().get("entity"):
        remember(focus=entity, picked=entity)
    book_column, focus_column, menus = st.columns([4, 3, 4], vertical_alignment="bottom")
    with book_column:
        read = session.view(controls.pick_book(session))
    if not read.graph.entities:
        st.info(t("No characters have been found in this text. A model may find some: see Build graph in the Library."))
        st.stop()
    with focus_column:
        graph_controls.pick_focus(read.graph)
    menus = menus.container(horizontal=True)
    with menus:
        display = graph_controls.pick_display(session, read)
    chart, side = st.columns([5, 2], gap="medium")
    with chart:
        shown = graph_controls.pick_moment(session, read)
        views = [shown, *map(session.view, display.other_books)]
        canvas = st.container()
        selection = graph_controls.pick_reach(read.graph, display.selection)
    with canvas:
        if absent := [e for e in (selection.focus, selection.path_to) if e and e not in shown.graph.by_id]:
            st.info(t("{name} has not appeared yet.", name=md(read.graph.by_id[absent[0]].name)))
        graph_view.show(session, views, selection, display.by_community)
    with side:
        graph_details.show(session, views, selection.focus)
    with menus.popover(t("Export"), icon=":material/download:"):
        for form, name in EXPORTS.items():
            controls.download(name, read.book.title, form, partial(session.library.export, shown, form))
    corrections.show(session, read)
    graph_details.who_is_who(session, shown, display.selection.size)
