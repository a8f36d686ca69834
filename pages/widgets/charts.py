"""How something is spread through a book."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable

import streamlit as st

from .language import t
from .markup import place
from .session import Session


def by_chapter(session: Session, book: str, until: int, positions: Iterable[int], measure: str) -> None:
    whole = session.books[book]
    starts = [start for start in (0, *whole.stops[:-1]) if start < until]
    counts = Counter(bisect_right(starts, at) - 1 for at in positions)
    known, chaptered = whole.cut(until), len(whole.chapters) >= 3
    names = [
        f"{at + 1}. {place(known, min(stop, until) - 1, whole.length)}" if chaptered else f"{at * 10}%–"
        for at, stop in enumerate(whole.stops[: len(starts)])
    ]
    st.vega_lite_chart(
        {
            "data": {"values": [{"place": name, "count": counts[at]} for at, name in enumerate(names)]},
            "mark": {"type": "bar", "tooltip": True, "color": "#c2704e"},
            "encoding": {
                "x": {
                    "field": "place",
                    "sort": None,
                    "title": t("Chapter"),
                    "axis": {"title": None, "labelAngle": 0, "labelOverlap": "greedy", "labelLimit": 90},
                },
                "y": {"field": "count", "type": "quantitative", "title": measure, "axis": {"tickMinStep": 1}},
            },
        },
        height=150,
    )
