"""What each kind of correction asks for. A form gives the correction to make, or None until it is filled in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core.base.kinship import PLACES
from core.base.story_graph import ENTITY_TYPES, Entity
from core.facade.for_graphs import Corrections
from core.facade.for_reading import View

from ..common.inputs import kept, menu, several
from ..common.markup import stop_name
from ..common.names import written_names
from ..common.session import distinct
from ..common.translation import label, role, t
from .graph_menus import pick_entity

ROLES = list(dict.fromkeys(word for place in PLACES.values() for word in place.words))
Apply = Callable[[Corrections], object] | None
LONGEST_NAME = 80
LONGEST_PLACE = 30
LONGEST_SENTENCE = 120
OWN_SENTENCES_OFFERED = 20  # of each of the two
SHARED_SENTENCES_OFFERED = 100


@dataclass(frozen=True)
class Form:
    view: View
    name: str  # changes with what is being corrected, so that no field carries over

    def other(self, entity: Entity, words: str) -> Entity | None:
        others = (other for other in self.view.graph.entities if other is not entity)
        return self.view.graph.by_id.get(pick_entity(words, others, kept(f"other {self.name}", None)))

    def typed(self, words: str, default: str = "") -> Callable[[], str]:
        """Read at the click, which also brings what was typed last."""
        st.text_input(words, default, max_chars=LONGEST_NAME, key=f"typed {self.name}")
        return lambda: st.session_state[f"typed {self.name}"]


def kind_names() -> dict[str, str]:
    return {
        "merge": t("Merge"),
        "split": t("Split"),
        "assign": t("Someone else in a part"),
        "rename": t("Rename"),
        "retype": t("Change kind"),
        "hide": t("Hide"),
        "relation": t("Add a relation"),
        "unrelate": t("Remove a relation"),
        "entity": t("Add a missing character"),
    }


def _merge(form: Form, entity: Entity) -> Apply:
    other = form.other(entity, t("Is the same as"))
    return (lambda corrections: corrections.merge(entity, other)) if other else None


def _split(form: Form, entity: Entity) -> Apply:
    words = t("Names that belong to someone else")
    names = several(words, written_names(entity), kept(f"split {form.name}", []), st.multiselect, placeholder=t("None"))
    return (lambda corrections: corrections.split(entity, names)) if names else None


def _assign(form: Form, entity: Entity) -> Apply:
    view = form.view
    book = form.view.outline
    name = menu(t("The name"), written_names(entity), kept(f"form {form.name}", None))
    stops = [*(stop for stop in book.stops if stop < view.until), view.until]
    places = distinct({at: stop_name(view.book, stop, book.length) for at, stop in enumerate(stops)})
    first = menu(t("From"), places, kept(f"from {form.name}", 0))
    last = menu(
        t("To the end of"), {at: places[at] for at in places if at >= first}, kept(f"to {form.name}", len(stops) - 1)
    )
    other = form.other(entity, t("There it means (leave empty for someone new)"))
    start = stops[first - 1] if first else 0
    within = (start, stops[last])
    chapters = [places[at].partition(" · ")[0][:LONGEST_PLACE] for at in (first, last)]
    stretch = " – ".join(dict.fromkeys(chapters))
    return lambda corrections: corrections.assign(entity, name, within, stretch, other)


def _rename(form: Form, entity: Entity) -> Apply:
    name = form.typed(t("New name"), entity.name)
    return lambda corrections: corrections.rename(entity, name())


def _retype(form: Form, entity: Entity) -> Apply:
    kind = menu(t("Kind"), {kind: label(kind) for kind in ENTITY_TYPES}, kept(f"kind {form.name}", entity.type))
    return lambda corrections: corrections.retype(entity, kind)


def _relate(form: Form, entity: Entity) -> Apply:
    view = form.view
    kinds = {t("{role} of", role=role(word)): word for word in ROLES} | {label("same_as"): "same_as"}
    kind = st.selectbox(
        t("Relation (choose or type one)"), kinds, accept_new_options=True, key=f"kind {form.name} {list(kinds)}"
    )
    if not (other := form.other(entity, t("To"))):
        return None
    shared = [s for r in view.graph.relations_of(entity.id) if other.id in (r.source, r.target) for s in r.spans]
    mentions = [*entity.spans[:OWN_SENTENCES_OFFERED], *other.spans[:OWN_SENTENCES_OFFERED]]
    own = [view.sentence_around(*span) for span in mentions]
    offered = [(start, end) for start, end in (*shared[:SHARED_SENTENCES_OFFERED], *own) if start < end]
    sentences = {span: f"{view.text[slice(*span)][:LONGEST_SENTENCE]} ({span[0]}–{span[1]})" for span in offered}
    chosen = kept(f"sentence {form.name}", None)
    sentence = menu(t("The sentence that shows it"), sentences, chosen, optional=True, placeholder=t("None"))
    return lambda corrections: corrections.relate(entity, kinds.get(kind, kind), other, sentence)


def _unrelate(form: Form, entity: Entity) -> Apply:
    graph = form.view.graph
    relations = {relation.id: relation for relation in graph.relations_of(entity.id)}
    triples = {key: graph.triple(relation) for key, relation in relations.items()}
    names = distinct({key: f"{x.subject} — {label(x.relation)} — {x.object}" for key, x in triples.items()})
    chosen = menu(t("Relation"), names, kept(f"relation {form.name}", None), True, placeholder=t("None"))
    return (lambda corrections: corrections.unrelate(relations[chosen])) if chosen else None


def _add(form: Form, entity: None) -> Apply:
    name = form.typed(t("Their name, as the book writes it"))
    return lambda corrections: corrections.add(name())


FORMS: dict[str, Callable[[Form, Any], Apply]] = {
    "merge": _merge,
    "split": _split,
    "assign": _assign,
    "rename": _rename,
    "retype": _retype,
    "hide": lambda form, entity: lambda corrections: corrections.hide(entity),
    "relation": _relate,
    "unrelate": _unrelate,
    "entity": _add,
}
