"""Two characters: their scenes and exchanges along the book."""

import streamlit as st
from markupsafe import Markup

from core.base.story_graph import Entity, Speech
from core.facade.for_reading import View, card_of, meetings_of, opening_of

from ..common import address, charts
from ..common.controls import one_page
from ..common.inputs import State
from ..common.markup import bold, cite, heading, highlighted, quiet, quote, tag
from ..common.panels import statement
from ..common.session import Session
from ..common.translation import md, t
from .graph_menus import ENTITY_MENU_WIDTH, pick_entity

SCENES_A_PAGE = 8
SPEECHES_SHOWN = 6
LONGEST = 200


def show(session: Session, view: View, first: Entity) -> None:
    others = [entity for entity in view.graph.characters if entity is not first]
    usual = [entity for entity, _ in card_of(view, first).talks] + others
    chosen = st.query_params.get("with", usual[0].id if usual else "")
    state = State("with", chosen, lambda other: address.go(**{"with": other or "nobody", "scenes": None}))
    picked = pick_entity(t("{name} and", name=md(first.name)), others, state, width=ENTITY_MENU_WIDTH)
    second = view.graph.by_id.get(picked)
    if second is None:
        return
    for tie in (relation for other, _, relation in view.graph.relatives(first.id) if other is second):
        st.html(tag("div", "triple", statement(view.graph.triple(tie))))
    meetings = meetings_of(view, first, second)
    if not meetings:
        st.info(t("They share no scene in this part of the book."))
        return
    said = [speech.start for meeting in meetings for speech in meeting.exchange]
    positions = said or [meeting.scene.start for meeting in meetings]
    charts.by_chapter(session, view.id, view.until, positions, t("Speeches") if said else t("Scenes"))
    listed = st.container()
    blocks = [heading(t("Scenes"), len(meetings)), quiet(t("Most speakers are inferred, and may be wrong."))]
    for meeting in one_page(meetings, SCENES_A_PAGE, "scenes"):
        if not meeting.exchange:
            blocks.append(quote(session, opening_of(view, meeting, first, second), [*first.spans, *second.spans]))
            continue
        lines = (_line(view, speech) for speech in meeting.exchange[:SPEECHES_SHOWN])
        count = tag("span", "", t("speeches: {count}", count=len(meeting.exchange)))
        start = meeting.exchange[0].start
        blocks.append(tag("div", "quote", *lines, tag("footer", "", cite(session, view.id, start, start), count)))
    listed.html(Markup().join(blocks))


def _line(view: View, speech: Speech) -> Markup:
    words = highlighted(view.span(speech.start, min(speech.end, speech.start + LONGEST)), ())
    return tag(
        "p", "", bold(view.graph.by_id[speech.speaker or ""].name), " ", words, "…" * (len(speech.text) > LONGEST)
    )
