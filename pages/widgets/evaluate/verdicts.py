"""Each configuration against the baseline: a sentence, and the count behind it."""

import streamlit as st
from markupsafe import Markup

from core.base.citations import money
from core.evaluation import Results, Versus, kinds_in, leanings, summary, versus

from ..common import address
from ..common.inputs import pills
from ..common.markup import PERCENT, quiet, table, tag
from ..common.translation import md, t, translate
from .figure_names import figure_names, kind_name

MEASURES = ("score", "evidence_recall", "answer_found", "answer_match")


def show(results: Results) -> str:
    """The measure that was chosen."""
    names = results.configurations
    baseline = results.configurations[0]
    known = [m for m in MEASURES if m == "score" or any(getattr(row, m) is not None for row in results.rows)]
    with st.container(horizontal=True, gap="large"):
        if len(names) > 1:
            baseline = pills(t("Baseline"), {name: md(name) for name in names}, address.text("baseline"))
        about = t("The score is the model's grade, or else the mean of evidence recall and answer match.")
        about += " " + t("For a question with no evidence, the answer in the passages stands in for recall.")
        measure = pills(t("Judged by"), {m: figure_names()[m] for m in known}, address.text("measure"), help=about)
    cards = [_card(results, name, baseline, measure) for name in names if name != baseline]
    notes = [translate(leaning) for leaning in leanings([row.question for row in results.of(baseline)])]
    if cards:
        notes.insert(0, t("The lead is wins less losses, in points of all questions, with its 95% interval."))
    if len(cards) > 1:
        notes.append(t("With several comparisons, one is more likely to stand out by chance."))
    st.html(tag("div", "verdicts", *cards) + quiet(" ".join(notes)))
    return measure


def _card(results: Results, name: str, baseline: str, measure: str) -> Markup:
    whole = versus(results, name, baseline, measure)
    kinds = kinds_in(results)
    rows = [_row(t("All"), whole)]
    if len(kinds) > 1:
        rows += [_row(_kind_label(results, kind), versus(results, name, baseline, measure, kind)) for kind in kinds]
    notes = [_price(results, name, baseline)]
    if whole.is_too_easy:
        notes.insert(0, t("Both got nearly all of them right. Try your own questions, or a chat model's."))
    pairs = zip(results.of(name), results.of(baseline), strict=True)
    failed = min(sum(bool(own.error or other.error) for own, other in pairs), whole.skipped)
    if failed:
        notes.append(t("Left out as failed: {count}.", count=failed))
    if unscored := whole.skipped - failed:
        notes.append(t("Left out with nothing to score: {count}.", count=unscored))
    return tag(
        "section",
        f"panel verdict {_direction(whole)}",
        tag("p", "reply", translate(whole.verdict(name))),
        table(("", t("Wins"), t("Losses"), t("Ties"), t("Lead")), rows, "tally"),
        quiet(" ".join(notes)),
    )


def _kind_label(results: Results, kind: str) -> str:
    """With the side that such questions favour, if all of them favour one."""
    sides = {"ties": t("favours the graph"), "words": t("favours words")}
    first, *others = {row.question.favours for row in results.rows if row.question.kind == kind}
    return kind_name(kind) if others or first not in sides else f"{kind_name(kind)} " + tag("small", "", sides[first])


def _direction(tally: Versus) -> str:
    low, high = tally.interval
    if low > 0:
        return "better"
    if high < 0:
        return "worse"
    return ""


def _row(name: str, tally: Versus) -> list[str]:
    count = tally.wins + tally.losses + tally.ties
    lead = _lead(tally, count) if count else "—"
    return [name, str(tally.wins), str(tally.losses), str(tally.ties), lead]


def _lead(tally: Versus, count: int) -> Markup:
    low, high = tally.interval
    points = f"{(tally.wins - tally.losses) * PERCENT / count:+.0f} ".replace("+0 ", "0 ")
    interval = t("({low} to {high})", low=f"{low * PERCENT:+.0f}", high=f"{high * PERCENT:+.0f}")
    return points + tag("small", "", interval)


def _price(results: Results, name: str, baseline: str) -> str:
    def of_one(configuration: str) -> str:
        means = summary(results, configuration)
        parts = [t("{seconds} s", seconds=f"{means['median_seconds'] or 0:.2f}")]
        if means["tokens"]:
            parts.append(t("{count} tokens", count=round(means["tokens"])))
        if means["dollars"]:
            parts.append(money(means["dollars"]))
        return ", ".join(parts)

    return t("A question takes {own}, against {other}.", own=of_one(name), other=of_one(baseline))
