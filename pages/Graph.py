"""The Graph page: the character chart, and the sentences behind every line of it."""

from functools import partial

import streamlit as st

from core.base.errors import say
from pages.widgets.common import address, book_menus, controls
from pages.widgets.common.inputs import pills
from pages.widgets.common.session import Session
from pages.widgets.common.translation import md, t
from pages.widgets.graph import (
    cast_sheet,
    correction_panel,
    details,
    graph_menus,
    network,
    review_panel,
    timeline_view,
    two_together,
)
from pages.widgets.shell.frame import run_page

EXPORTS = {"json": "JSON", "graphml": "GraphML", "csv": "CSV", "html": "HTML"}


def show(session: Session) -> None:
    book_column, focus_column, menu_column = st.columns([4, 3, 4], vertical_alignment="bottom")
    with book_column:
        read = session.view(book_menus.pick_book(session))
    address.go(book=read.id)
    correction_panel.warn_of_lapsed(session, read)
    if not read.graph.entities:
        st.info(t("No characters have been found in this text. A model may find some: see Build graph in the Library."))
        correction_panel.show(session, read)
        return
    with focus_column:
        focus = graph_menus.pick_focus(read.graph)
    menus = menu_column.container(horizontal=True)
    with menus:
        display = graph_menus.pick_display(session, read)
    chart, side = st.columns([5, 2], gap="medium")
    with chart:
        ways = {"network": t("Network"), "tree": t("Family tree"), "two": t("Two together"), "cast": t("Who is who")}
        ways |= {"timeline": t("Timeline"), "check": t("Check the cast")}
        way = pills(t("View"), ways, address.text("view", "network"), label_visibility="collapsed")
        shown = read if way == "check" else graph_menus.pick_moment(session, read)
        views = [shown, *map(session.view, display.other_books)]
        if focus and focus not in shown.graph.by_id:
            st.info(t("{name} has not appeared yet.", name=md(read.graph.by_id[focus].name)))
        if way == "network":
            canvas = st.container()
            selection = graph_menus.pick_reach(shown.graph, focus, display.selection)
            with canvas:
                network.show(session, views, selection, display.by_community)
        elif way == "tree":
            network.show_tree(session, shown, focus)
        elif way == "cast":
            cast_sheet.show(shown, display.selection.size)
        elif way == "timeline":
            timeline_view.show(session, shown, focus)
        elif way == "check":
            review_panel.show(session, read, focus)
        elif shown.graph.characters:
            two_together.show(session, shown, shown.graph.by_id.get(focus, shown.graph.characters[0]))
    if way != "check":
        with side:
            details.show(session, views, focus)
    with menus.popover(t("Export"), icon=":material/download:"):
        for form, name in EXPORTS.items():
            controls.download(name, read.book.title, form, partial(shown.export, form))
    correction_panel.show(session, read)


run_page(say("Graph"), show)
