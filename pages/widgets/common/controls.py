"""Controls that several pages share."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import streamlit as st

from core.base.digests import digest
from core.base.errors import InputError
from core.base.escaping import safe_file_name
from core.base.story_graph import FIXED_RELATIONS, MEETINGS
from core.evaluation import configuration
from core.facade.for_asking import AUTO, MEGABYTES, RERANKER, STRATEGIES, STRATEGY_NAMES, Options

from . import address
from .actions import show_error
from .inputs import State, pager, several, toggle
from .job_progress import live_progress
from .markup import tag
from .session import Session, distinct
from .translation import label, md, t, translate

T = TypeVar("T")
FEWEST_COMPARED = 2
MOST_COMPARED = 4
WEIGHT_PARTS = ("words", "grams", "meaning", "graph")  # of the address of Compare
USUAL_STRATEGIES = ("keyword", "graph", "combined")
STRATEGY_LABELS = {name: name for name in STRATEGY_NAMES}
MEDIA_TYPES = {
    "csv": "text/csv",
    "md": "text/markdown",
    "json": "application/json",
    "jsonl": "application/jsonl",
    "html": "text/html",
}
MOST_DEPTH = 3
RELATION_TYPES_OFFERED = 30
MOST_WEIGHT = 3.0
LONGEST_PASSAGE = 2000
PASSAGE_STEP = 20


def strategy_lines() -> dict[str, str]:
    return {AUTO: t("The best that the settings allow.")} | {name: translate(s.about) for name, s in STRATEGIES.items()}


def pick_strategies(session: Session, usual: Sequence[str] = USUAL_STRATEGIES, variants: bool = False) -> list[str]:
    """A variant is a strategy with options of its own, which is offered for as long as it is chosen."""
    state = chosen_strategies(usual)
    widget = partial(st.pills, selection_mode="multi", wrap=True)
    about = "  \n".join(f"**{name}**: {line}" for name, line in strategy_lines().items())
    labels = STRATEGY_LABELS | {name: md(name) for name in state.value if variants and _is_a_variant(name)}
    chosen = several(t("Strategies"), labels, state, widget, help=about)
    for strategy in dict.fromkeys(configuration(name).strategy for name in chosen):
        show_lack(session, strategy)
    return chosen


def chosen_strategies(usual: Sequence[str]) -> State[list[str]]:
    return address.words("strategies", *usual)


def compare_address(options: Options) -> dict[str, str]:
    """The parts that set these options in Compare, where they are not the usual ones."""
    fields = {"top": "top_k", "length": "passage_length", "depth": "depth", "rerank": "rerank"}
    fields |= dict(zip(WEIGHT_PARTS, weight_names(), strict=True))
    values = {part: getattr(options, name) for part, name in fields.items()}
    parts = {part: str(value) for part, value in values.items() if value != getattr(Options(), fields[part])}
    filters = {"types": ",".join(options.relation_types), "property": options.relation_property}
    return parts | {part: value for part, value in filters.items() if value}


def relation_types(session: Session) -> dict[str, str]:
    """The usual ones, and those that a model has found in what has been read of the book in hand."""
    found = Counter(relation.type for relation in session.view(session.book.id).graph.relations)
    commonest = [kind for kind, _ in found.most_common(RELATION_TYPES_OFFERED)]
    return distinct({kind: label(kind) for kind in (*FIXED_RELATIONS, *MEETINGS, *commonest)})


def _is_a_variant(name: str) -> bool:
    try:
        return ":" in name and configuration(name).strategy in STRATEGY_NAMES
    except InputError:
        return False


def weight_names() -> dict[str, str]:
    return {
        "word_weight": t("Weight of words"),
        "gram_weight": t("Weight of character n-grams"),
        "vector_weight": t("Weight of meaning"),
        "graph_weight": t("Weight of the graph"),
    }


def pick_rerank(session: Session, state: State[bool]) -> bool:
    """Switching it on starts the download, whose progress is shown here."""

    def change(on: bool) -> None:
        state.change(on)
        if on:
            session.library.model_jobs.download(RERANKER)

    hint = t(
        "A model on this computer reads the best passages again and reorders them. It adds about a second to a "
        "question, and downloads {size} MB on first use.",
        size=MEGABYTES[RERANKER],
    )
    on = toggle(t("Rerank the passages"), replace(state, change=change))
    st.caption(hint)
    if on and (job := session.library.jobs.latest("download", RERANKER)):
        live_progress(session, [job])
        if job.error:
            show_error(job.error)
    return on


def show_lack(session: Session, strategy: str) -> bool:
    if lacking := session.library.lacks(strategy):
        st.warning(f"**{strategy}**: {md(translate(lacking))}")
    return lacking is not None


def one_page(items: Sequence[T], size: int, name: str) -> Sequence[T]:
    """The items of the page that the address names, with a pager if there are several."""
    pages = math.ceil(len(items) / size)
    page = pager(pages, address.number(name, 1))
    first = (page - 1) * size
    return items[first : first + size]


def download(words: str, name: str, suffix: str, content: Callable[[], str]) -> None:
    """The file is made only on a click. Excel needs the byte order mark to read CSV as UTF-8."""
    st.download_button(
        words,
        lambda: content().encode("utf-8-sig" if suffix == "csv" else "utf-8"),
        f"{safe_file_name(name)}.{suffix}",
        MEDIA_TYPES.get(suffix, "application/xml"),
        key=digest(words, name, suffix),
        on_click="ignore",
        icon=":material/download:",
    )


def refusal_of_large_files(megabytes: int) -> None:
    """The browser refuses one without telling us, and only marks it. The style sheet shows this when it has."""
    words = t("A file marked in red was not taken. The limit for one file is {size} MB.", size=megabytes)
    st.html(tag("p", "too-large", words))
