"""Correcting the graph."""

from collections.abc import Callable

import streamlit as st

from core.base.types import ENTITY_TYPES, FIXED_RELATIONS, Entity, Fact
from core.books.shelf import View
from core.graph.corrections import Corrections

from ..common.language import label, t
from ..common.markup import quiet
from ..common.session import Session, action, mirrored, remember
from .choosing import pick_entity

Form = Callable[[Corrections, View, Entity], Callable[[], None] | None]


def show(session: Session, view: View) -> None:
    panel = st.expander(t("Correct the graph"), icon=":material/edit:", key="correcting", on_change="rerun")
    if not panel.open:
        return
    corrections, entities = session.library.corrections(view), view.graph.by_id
    forms: dict[str, Form] = {
        "merge": _merge,
        "split": _split,
        "rename": _rename,
        "retype": _retype,
        "hide": lambda corrections, view, entity: lambda: corrections.hide(entity),
        "relation": _relate,
        "unrelate": _unrelate,
        "entity": _add,
    }
    picked = st.session_state.get("picked")
    with panel:
        who = mirrored(
            "corrected", picked if picked in entities else next(iter(entities)), lambda e: remember(picked=e)
        )
        entity = entities[str(pick_entity(t("Entity"), entities.values(), 0, width=420, **who))]
        kind = st.pills(
            t("Correction"), forms, default="merge", required=True, format_func=_kind_name, key="correction"
        )
        with st.container(width=620):
            apply = forms[kind](corrections, view, entity)
        history = corrections.history()
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button(t("Apply"), type="primary", disabled=apply is None) and apply:
                action(apply)()
                _keep_in_view(session.view(view.id), entity)
                st.rerun()
            st.button(t("Undo"), icon=":material/undo:", disabled=not history, on_click=action(corrections.undo))
        st.html(quiet("\n".join(_described(fact) for _, fact in reversed(history[-10:]))))


def _keep_in_view(view: View, entity: Entity) -> None:
    """A merge or a split can give an entity another id."""
    if now := view.graph.by_form.get(entity.first_form):
        remember(picked=now.id, **({"focus": now.id} if st.session_state.get("focus") == entity.id else {}))


def _kind_name(kind: str) -> str:
    return {
        "merge": t("Merge"),
        "split": t("Split"),
        "rename": t("Rename"),
        "retype": t("Change kind"),
        "hide": t("Hide"),
        "relation": t("Add a relation"),
        "unrelate": t("Remove a relation"),
        "entity": t("Add a missing character"),
    }[kind]


def _described(fact: Fact) -> str:
    return f"{_kind_name(fact.kind)}: " + " · ".join(filter(None, [fact.subject, label(fact.value), fact.object]))


def _other(view: View, entity: Entity, words: str) -> Entity | None:
    return view.graph.by_id.get(pick_entity(words, (e for e in view.graph.entities if e is not entity)) or "")


def _merge(corrections: Corrections, view: View, entity: Entity) -> Callable[[], None] | None:
    other = _other(view, entity, t("Is the same as"))
    return (lambda: corrections.merge(entity, other)) if other else None


def _split(corrections: Corrections, view: View, entity: Entity) -> Callable[[], None] | None:
    forms = st.multiselect(t("Names that belong to someone else"), entity.forms, placeholder=t("None"))
    return (lambda: corrections.split(entity, forms)) if forms else None


def _rename(corrections: Corrections, view: View, entity: Entity) -> Callable[[], None]:
    name = st.text_input(t("New name"), entity.name, max_chars=80)
    return lambda: corrections.rename(entity, name)


def _retype(corrections: Corrections, view: View, entity: Entity) -> Callable[[], None]:
    kind = st.selectbox(t("Kind"), ENTITY_TYPES, ENTITY_TYPES.index(entity.type), format_func=label)
    return lambda: corrections.retype(entity, kind)


def _relate(corrections: Corrections, view: View, entity: Entity) -> Callable[[], None] | None:
    kind = st.selectbox(t("Relation (choose or type one)"), FIXED_RELATIONS, format_func=label, accept_new_options=True)
    if not (other := _other(view, entity, t("To"))):
        return None
    shared = [s for r in view.graph.relations_of(entity.id) if other.id in (r.source, r.target) for s in r.spans]
    own = [view.sentence_around(*span) for span in (*entity.spans[:20], *other.spans[:20])]
    sentences = list(dict.fromkeys([*shared[:100], *own]))
    sentence = st.selectbox(
        t("The sentence that shows it"),
        sentences,
        format_func=lambda s: f"{view.text[slice(*s)][:120]} ({s[0]}–{s[1]})",
    )
    return lambda: corrections.relate(entity, kind, other, sentence)


def _unrelate(corrections: Corrections, view: View, entity: Entity) -> Callable[[], None] | None:
    relations = {
        f"{triple.subject} — {label(triple.relation)} — {triple.object}": relation
        for relation in view.graph.relations_of(entity.id)
        for triple in [view.graph.triple(relation)]
    }
    chosen = st.selectbox(t("Relation"), relations, None, placeholder=t("None"))
    return (lambda: corrections.unrelate(relations[chosen])) if chosen else None


def _add(corrections: Corrections, view: View, entity: Entity) -> Callable[[], None] | None:
    name = st.text_input(t("Their name, as the book writes it"), max_chars=80)
    return (lambda: corrections.add(name, view.text)) if name else None
