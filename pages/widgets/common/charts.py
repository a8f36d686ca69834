"""How something is spread through a book."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable

import streamlit as st

from .markup import stop_name
from .session import Session, distinct
from .translation import t

HEIGHT = 150
LABEL_GAP = 12
LONGEST_LABEL = 16  # a longer one is cut down to its share of the book
SHORTENED_LABEL = f"length(datum.label) > {LONGEST_LABEL} ? peek(split(datum.label, ' · ')) : datum.label"


def by_chapter(session: Session, book: str, until: int, positions: Iterable[int], measure: str) -> None:
    whole = session.books[book]
    known = whole.cut(until)
    starts = [start for start in (0, *whole.stops[:-1]) if start < until]
    counts = Counter(bisect_right(starts, at) - 1 for at in positions)
    stops = [min(stop, until) for stop in whole.stops[: len(starts)]]
    names = distinct({at: stop_name(known, stop, whole.length) for at, stop in enumerate(stops)})
    st.vega_lite_chart(
        {
            "data": {"values": [{"place": name, "count": counts[at]} for at, name in names.items()]},
            "mark": {"type": "bar", "tooltip": True, "color": "#c2704e"},
            "encoding": {
                "x": {
                    "field": "place",
                    "sort": None,
                    "title": t("Chapter"),
                    "axis": {
                        "title": None,
                        "labelAngle": 0,
                        "labelOverlap": "greedy",
                        "labelFlush": True,
                        "labelSeparation": LABEL_GAP,
                        "labelExpr": SHORTENED_LABEL,
                    },
                },
                "y": {"field": "count", "type": "quantitative", "title": measure, "axis": {"tickMinStep": 1}},
            },
        },
        height=HEIGHT,
    )
