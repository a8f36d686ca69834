"""A correction can give an entity another id. The address then follows the person."""

from collections.abc import Callable

import streamlit as st

from core.base.story_graph import Entity, Graph
from core.facade.for_graphs import Corrections
from core.facade.for_reading import View

from . import address
from .session import Session

# The parts of an address that hold an entity's id, and what each becomes when the entity is gone.
ENTITY_PARTS = {"focus": None, "path": None, "who": None, "picked": "nothing"}


def correct(session: Session, view: View, change: Callable[[Corrections], object]) -> None:
    before = view.graph
    change(session.library.corrections(view.id))
    after = session.library.reading.view(view.id).graph
    moved = {}
    for part, gone in ENTITY_PARTS.items():
        if entity := before.by_id.get(st.query_params.get(part, "")):
            moved[part] = _id_now(entity, after) or gone
    address.go(**moved)


def _id_now(entity: Entity, graph: Graph) -> str | None:
    """Of the parts of someone who was split, the one that has kept the name."""
    heirs = [other for other in graph.entities if not other.uses.keys().isdisjoint(entity.uses)]
    heirs.sort(key=lambda other: entity.name not in other.forms)
    return heirs[0].id if heirs else None
