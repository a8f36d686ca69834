"""The concordance of the open book. The words, the speaker and the page are in the address, so Back returns to them."""

from collections import Counter
from functools import partial

import streamlit as st
from markupsafe import Markup

from core.base.book import Range
from core.facade.for_reading import NARRATION, UNKNOWN, View, WordUse, concordance_csv

from ..common import address, charts
from ..common.controls import download, one_page
from ..common.inputs import State, line, menu
from ..common.markup import highlighted, paragraph_in, place, quiet, reveal, tag
from ..common.session import Session, distinct
from ..common.translation import t
from .reading_place import is_looking_up

RESULTS_A_PAGE = 20
FORMS_SHOWN = 12
EVERYONE = "all"


def box() -> str:
    def change(words: str) -> None:
        address.go(
            q=words or None, results=None, end=st.query_params.get("start") if is_looking_up() else None, by=None
        )

    hint = t("Finds every inflection and spelling. Part several words with commas. Put quotes around an exact form.")
    state = State("search", st.query_params.get("q", ""), change)
    return line(t("Search this book"), state, icon=":material/search:", help=hint).strip()


def results(session: Session, view: View, wanted: str, scroll: bool) -> list[Range]:
    if not wanted:
        return []
    found = session.library.find(view.id, wanted)
    with st.expander(t("Found: {count}", count=len(found)), expanded=True):
        spot = reveal(f"{view.id} {wanted}") if scroll else Markup()
        if not found:
            st.html(spot + quiet(t("Nothing found so far.") if view.is_cut else t("Nothing found.")))
            return []
        with st.container(horizontal=True, vertical_alignment="bottom"):
            voice = _pick_voice(view, found)
            uses = [use for use in found if voice in (EVERYONE, use.voice)]
            download(t("Save as CSV"), f"{view.book.title} {wanted}", "csv", partial(concordance_csv, uses, view))
        forms = Counter(use.text.lower() for use in uses).most_common()
        listed = [f"{form} ×{count}" for form, count in forms[:FORMS_SHOWN]]
        if len(forms) > FORMS_SHOWN:
            listed.append("…")
        st.html(spot + quiet(" · ".join(listed)))
        charts.by_chapter(session, view.id, view.until, (use.start for use in uses), t("Occurrences"))
        slot = st.container()
        slot.html(tag("div", "scroll short", *(_hit(view, use) for use in one_page(uses, RESULTS_A_PAGE, "results"))))
    return [(use.start, use.end) for use in uses]


def _pick_voice(view: View, uses: list[WordUse]) -> str:
    names = {EVERYONE: t("Everyone, and the narration"), NARRATION: t("Narration"), UNKNOWN: t("Speaker unknown")}
    counts = [(EVERYONE, len(uses)), *Counter(use.voice for use in uses).most_common()]
    options = {voice: f"{names.get(voice) or view.graph.by_id[voice].name} ({count:,})" for voice, count in counts}

    def change(voice: str) -> None:
        address.go(by=None if voice == EVERYONE else voice, results=None)

    hint = t("Most speakers are inferred, and some wrongly. A question mark shows which.")
    return str(menu(t("Said by"), distinct(options), State("by", st.query_params.get("by", ""), change), help=hint))


def _hit(view: View, use: WordUse) -> Markup:
    kept = ("q", "results", "by")
    query: dict[str, str | int] = {name: st.query_params[name] for name in kept if name in st.query_params}
    query |= {"book": view.id, "start": use.start, "end": use.end}
    where = address.link(place(view.book, use.start, view.outline.length), "Read", t("Open in the book"), **query)
    words = highlighted(view.sentence_span(use.start, use.end), [(use.start, use.end)])
    said = use.speech
    speaker = ""
    if said and said.speaker:
        speaker = view.graph.by_id[said.speaker].name + ("?" if said.inferred else "")
    source = tag("footer", "", where, tag("span", "", speaker))
    return tag("div", "quote", paragraph_in(view.book.language, words), source)
