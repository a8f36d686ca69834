"""Who is who, on the page and as one sheet to print."""

import re
from functools import partial

import streamlit as st
from markupsafe import Markup

from core.facade.for_reading import Card, View, card_of

from ..common.controls import download
from ..common.markup import quiet, tag, text
from ..common.names import other_names
from ..common.translation import language, role, t
from .details import link_to

TIES_SHOWN = 5
LONGEST_QUOTE = 200
MOST_PRINTED = 24
ALIASES_SHOWN = 5
BROKEN_WORD = re.compile(r"(?<=[ ,、])[^ ,、]{0,20}$")
PRINT_STYLE = Markup("""@page { margin: 12mm } body { font: 8.5pt/1.35 serif; columns: 3 }
h1 { column-span: all; font-size: 14pt }
.panel { break-inside: avoid; margin-bottom: 3mm } p { margin: 0 } .title { font-weight: bold; font-size: 10pt }
.quiet { color: #555 }""")
SHEET = Markup(
    '<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{title}</title>'
    "<style>{style}</style><h1>{title}{reached}</h1>{entries}{key}</html>"
)


def show(view: View, count: int) -> None:
    cards = [card_of(view, entity) for entity in view.graph.characters[:count]]
    key = t("A question mark follows a tie that is inferred.")
    st.caption(key)
    if (total := len(view.graph.characters)) > count:
        st.caption(
            t("The first {count} of {total} characters. Choose how many under Display.", count=count, total=total)
        )
    st.html(tag("div", "who", *(_entry(view, card, link_to(card.entity)) for card in cards)))
    entries = Markup().join(_entry(view, card, text(card.entity.name)) for card in cards[:MOST_PRINTED])
    reached = f" ({view.book.chapter_label(view.until - 1)})" if view.is_cut else ""
    sheet = SHEET.format(
        language=language(), title=view.book.title, style=PRINT_STYLE, reached=reached, entries=entries, key=quiet(key)
    )
    download(t("One page to print"), f"{view.book.title} cast", "html", partial(str, sheet))


def _entry(view: View, card: Card, name: Markup) -> Markup:
    ties = [
        f"{role(kin.role)}: {other.name}{'?' if tie.inferred else ''}" for other, kin, tie in card.ties[:TIES_SHOWN]
    ]
    if len(card.ties) > TIES_SHOWN:
        ties.append("…")
    words = card.entity.description or card.introduction.text
    longest = int(LONGEST_QUOTE * view.language.script.scale / 2)
    if len(words) > longest:
        words = BROKEN_WORD.sub("", words[:longest]) + "…"
    return tag(
        "div",
        "panel",
        tag("p", "title", name),
        quiet(other_names(card.entity, ALIASES_SHOWN)),
        tag("p", "", " · ".join(ties)),
        quiet(words),
    )
