"""A character's card, opened over the page by tapping a name."""

from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from core.base.story_graph import Entity
from core.facade.for_reading import View, card_of

from ..common import address, card_names, character_card
from ..common.markup import tag
from ..common.session import Session
from ..common.translation import t


def card_address(entity: Entity) -> str:
    return "Read?" + urlencode(address.here(who=entity.id, note=None))


def link_to(entity: Entity) -> Markup:
    return Markup('<a class="inside" href="{}">{}</a>').format(card_address(entity), entity.name)


def show_card(session: Session, view: View) -> None:
    if st.query_params.get("who") in view.graph.by_id:

        @st.dialog(t("Who is who"), width="medium", on_dismiss=lambda: address.go(who=None))
        def show() -> None:
            # A click in a dialog draws only the dialog again, and may have changed the graph.
            _card(session, session.view(view.id))

        show()


def _card(session: Session, view: View) -> None:
    if entity := view.graph.by_id.get(st.query_params.get("who", "")):
        own = card_of(view, entity)
        to_graph = address.link(t("Open in the graph"), "Graph", book=view.id, focus=entity.id)
        close = Markup('<a class="inside close" href="Read?{}">{}</a>').format(
            urlencode(address.here(who=None)), t("Close")
        )
        st.html(close + character_card.head(own) + tag("div", "row", to_graph, card_names.review_link(view, entity)))
        card_names.show(session, view, entity)
        st.html(character_card.body(session, view, own, link_to))
