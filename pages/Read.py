"""The Read page: the book by chapter, with ruby, search, notes and the chapter's cast."""

from bisect import bisect_right
from functools import partial

import streamlit as st

from core.base.book import Range
from core.base.errors import say
from core.facade.for_reading import View
from pages.widgets.common import book_menus
from pages.widgets.common.actions import button
from pages.widgets.common.inputs import State, menu, toggle
from pages.widgets.common.session import Session
from pages.widgets.common.translation import t
from pages.widgets.read import book_page, card_dialog, note_panel, previously, reading_place, search
from pages.widgets.shell.frame import run_page
from pages.widgets.shell.guard import set_while_reading, set_with_undo


def page_turns(session: Session, view: View, pages: list[Range], number: int) -> None:
    last = pages[number][1]
    here = f"{view.id} {number} {view.until}"
    set_guard = partial(set_with_undo, session, view.id)
    before = partial(reading_place.turn_to, pages[number - 1][0])
    button(t("Previous"), f"previous {here}", before, icon=":material/arrow_back:", disabled=not number)
    if view.is_cut and view.until <= last:

        def read_on() -> None:
            is_finished = last - view.until <= book_page.PARAGRAPH_GAP and number + 1 < len(pages)
            set_guard(pages[number + 1][1] if is_finished else last)
            reading_place.read_from(last if is_finished else view.until)

        button(t("Read on, and move my bookmark"), f"read on {here}", read_on, type="primary")
    else:
        at_end = number == len(pages) - 1
        mark = partial(set_guard, last)
        button(t("I have read up to here"), f"mark {here}", mark, icon=":material/bookmark:", disabled=at_end)
        after = partial(reading_place.turn_to, last)
        button(t("Next"), f"next {here}", after, icon=":material/arrow_forward:", disabled=at_end)
    book, flagged, earlier = st.session_state.get("flagged", ("", 0, None))
    if (book, flagged) == (view.id, view.until) and view.until <= last:
        undo = partial(set_while_reading, session, book, earlier)
        button(t("Undo"), f"unflag {here}", undo, icon=":material/undo:")


def show(session: Session) -> None:
    book_column, page_column, search_column = st.columns([4, 4, 3])
    with book_column:
        view = session.view(book_menus.pick_book(session))
    previously.note_return(session, view.id)
    opened = reading_place.find(session, view)
    is_catching_up = previously.is_due(view.id) and not reading_place.is_looking_up()
    pages = session.library.pages(view.id)
    names = book_page.page_names(view, pages)
    pages_begun = bisect_right(pages, opened.start, key=lambda bounds: bounds[0])
    number = min(pages_begun, len(names)) - 1
    with page_column:
        state = State(f"chapter {view.id}", number, lambda chosen: reading_place.turn_to(pages[chosen][0]))
        menu(t("Chapter"), names, state)
    with search_column:
        wanted = search.box()
    # The results are what a search, and Back from one of its hits, should show.
    at_results = bool(wanted) and opened.start == opened.end
    found = search.results(session, view, wanted, at_results)
    body, side = st.columns([3, 1], gap="large")
    with side:
        speakers = toggle(t("Show who speaks"), session.switch("speakers"))
        note_panel.show_list(session, view)
        book_page.cast(view, *pages[number])
    with body:
        reading_place.show_way_back(opened)
        if not view.until:
            st.info(t("You have not begun this book, so all of it is hidden."))
        if is_catching_up:
            previously.show(session, view.id)
        notes = session.library.notebook.notes(view)
        scroll = not at_results and not is_catching_up
        st.html(book_page.as_html(view, pages[number], opened, found, notes, scroll, speakers))
        with st.container(horizontal=True, horizontal_alignment="center"):
            page_turns(session, view, pages, number)
    note_panel.watch_selection(session, view)
    if "note" in st.query_params:
        note_panel.show_editor(session, view)
    else:
        card_dialog.show_card(session, view)
    if not reading_place.is_looking_up() and not is_catching_up:
        reading_place.follow_scrolling(session, view.id, opened.start)


run_page(say("Read"), show)
