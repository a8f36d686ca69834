"""The Read page: the book by chapter, with ruby, search and the chapter's cast."""

from bisect import bisect_right
from uuid import uuid4

import streamlit as st

from core.books.paging import pages_of
from pages.widgets.common import controls, links
from pages.widgets.common.language import t
from pages.widgets.common.session import action, mirrored, remember
from pages.widgets.read import book_page
from pages.widgets.shell.frame import page

with page(t("Read")) as session:
    book_column, page_column, search_column = st.columns([4, 4, 3])
    with book_column:
        view = session.view(controls.pick_book(session))
    place_key = f"place {view.id}"

    def turn_to(start: int, end: int | None = None) -> None:
        """The token makes the browser scroll there once, and then leave the reader alone."""
        remember(**{place_key: (start, end or start, uuid4().hex)})

    arrival = links.arrival()
    if arrival.get("start", "").isdecimal() and arrival.get("end", "").isdecimal():
        turn_to(int(arrival["start"]), int(arrival["end"]))
    last_read = max(view.until - 1, 0) if view.is_cut else 0
    start, end, token = st.session_state.get(place_key, (last_read, last_read, ""))
    if start >= view.until > 0:
        st.info(t("That place is beyond where you have read."))
        start = end = last_read
    pages = pages_of(view)
    names = book_page.page_names(view, pages)
    number = min(bisect_right(pages, start, key=lambda bounds: bounds[0]), len(names)) - 1
    page_column.selectbox(
        t("Chapter"),
        names,
        format_func=names.__getitem__,
        **mirrored("page", number, lambda chosen: turn_to(pages[chosen][0])),
    )
    wanted = search_column.text_input(t("Search this book"), key="search", icon=":material/search:", max_chars=200)
    found = book_page.search(session, view, wanted)
    first, last = pages[number]
    body, side = st.columns([3, 1], gap="large")
    with side:
        book_page.cast(view, first, last)
    with body:
        st.html(book_page.as_html(view, first, last, (start, end), found, token))
        with st.container(horizontal=True, horizontal_alignment="center"):
            before = action(turn_to, pages[number - 1][0])
            st.button(t("Previous"), icon=":material/arrow_back:", disabled=not number, on_click=before)
            if view.is_cut and view.until <= last:
                next_end = pages[number + (view.until == last)][1]

                def read_on() -> None:
                    session.reader.set_position(view.id, next_end if next_end < view.entry.book.length else None)
                    turn_to(view.until)

                st.button(t("Read on, and move my bookmark"), type="primary", on_click=action(read_on))
            else:
                mark = action(session.reader.set_position, view.id, last)
                at_end = number == len(pages) - 1
                st.button(t("I have read up to here"), icon=":material/bookmark:", disabled=at_end, on_click=mark)
                st.button(t("Next"), icon=":material/arrow_forward:", disabled=at_end, on_click=action(turn_to, last))
