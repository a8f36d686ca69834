"""Each configuration's means, and how much evidence it has found after so many characters."""

import streamlit as st
from markupsafe import Markup

from core.base.citations import money
from core.evaluation import Results, configuration, recall_by_characters, summary
from core.evaluation import figure as figure_of

from ..common.markup import heading, quiet, table, tag
from ..common.translation import t
from .figure_names import figure_names

CHART_HEIGHT = 300
LEGEND_WIDTH = 320
HIDDEN_AT_ZERO = ("tokens", "dollars", "errors")
FORMATS = {"grade": ".2f", "median_seconds": ".2f", "tokens": ",.0f", "errors": "d"}  # the rest are shares


def show(results: Results) -> None:
    left, right = st.columns(2, gap="medium")
    means = [summary(results, name) for name in results.configurations]
    names = figure_names()
    shown = [figure for figure in names if any(_is_worth_showing(figure, row.get(figure)) for row in means)]
    rows = (
        [row["strategy"], *(_cell(f, row[f]) + _basis(results, row["strategy"], f) for f in shown)] for row in means
    )
    notes = []
    if any(row.status == "failed" for row in results.rows):
        notes.append(t("A question that failed is counted under errors, and is left out of the scores."))
    if "grade" in shown:
        notes.append(t("A grade is 1, 0.5, 0 for missing, or -1 for wrong. A failed one is left out."))
    if "answer_match" in shown and any(row.status == "excerpt" for row in results.rows):
        notes.append(t("Where the answer is an excerpt, it matches if the excerpt holds the expected words."))
    headers = ["", *(names[figure] for figure in shown)]
    left.html(heading(t("Means for one question")) + table(headers, rows) + quiet(" ".join(notes)))
    with right:
        _chart(results)


def _is_worth_showing(figure: str, value: float | None) -> bool:
    return bool(value) if figure in HIDDEN_AT_ZERO else value is not None


def _cell(figure: str, value: float | None) -> str:
    if value is None:
        return "—"
    if figure == "dollars":
        return money(value)
    return format(value, FORMATS.get(figure, ".0%"))


def _basis(results: Results, name: str, figure: str) -> Markup:
    """How many questions a mean is of, where that is not all."""
    values = [figure_of(row, figure) if hasattr(row, figure) else 0 for row in results.of(name)]
    count = sum(value is not None for value in values)
    if count in (0, len(values)):
        return Markup()
    return " " + tag("small", "", t("of {count}", count=count))


def _chart(results: Results) -> None:
    budgets = [configuration(name).options.budget for name in results.configurations]
    until = max([*budgets, *(read for row in results.rows for read in row.read if read)])
    points = [
        {"strategy": name, "read": read, "found": found}
        for name in results.configurations
        for read, found in recall_by_characters(results.of(name), until)
    ]
    if not points:
        return
    st.html(heading(t("Evidence found against characters read")))
    share = {"scale": {"domain": [0, 1]}, "axis": {"format": "%"}}
    st.vega_lite_chart(
        {
            "data": {"values": points},
            "mark": {"type": "line", "interpolate": "step-after", "tooltip": True},
            "encoding": {
                "x": {"field": "read", "type": "quantitative", "title": t("Characters read"), "scale": {"nice": False}},
                "y": {"field": "found", "type": "quantitative", "title": t("Evidence recall"), **share},
                "color": {
                    "field": "strategy",
                    "sort": None,
                    "legend": {"orient": "bottom", "title": None, "labelLimit": LEGEND_WIDTH, "direction": "vertical"},
                },
                "strokeDash": {"field": "strategy", "sort": None, "legend": None},
            },
        },
        height=CHART_HEIGHT,
    )
