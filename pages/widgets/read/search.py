"""Searching the open book. The words and the page of results are in the address, so Back returns to them."""

import streamlit as st

from core.base.types import Range
from core.library import View

from ..common import address
from ..common.controls import one_page
from ..common.inputs import State, line
from ..common.language import t
from ..common.markup import highlighted, place, quiet, reveal, tag
from ..common.session import Session

RESULTS_A_PAGE = 20


def box() -> str:
    state = State(
        "search", st.query_params.get("q", ""), lambda words: address.go(q=words or None, results=None, end=None)
    )
    return line(t("Search this book"), state, icon=":material/search:").strip()


def results(session: Session, view: View, wanted: str, scroll: bool) -> list[Range]:
    if not wanted:
        return []
    found = session.reader.find(view.id, wanted)
    with st.expander(t("Found: {count}", count=len(found)), expanded=True):
        listed = st.container()
        hits = [_hit(view, at) for at in one_page(found, RESULTS_A_PAGE, "results")]
        spot = reveal(f"{view.id} {wanted}") if scroll else ""
        listed.html(spot + (tag("div", "scroll short", *hits) if found else quiet(t("Nothing found."))))
    return found


def _hit(view: View, at: Range) -> str:
    query: dict[str, str | int] = {name: st.query_params[name] for name in ("q", "results") if name in st.query_params}
    query |= {"book": view.id, "start": at[0], "end": at[1]}
    where = address.link(place(view.book, at[0], view.entry.book.length), "Read", t("Open in the book"), **query)
    words = f'<p lang="{view.book.language}">{highlighted(view.sentence_span(*at), [at])}</p>'
    return tag("div", "quote", words, tag("footer", "", where))
