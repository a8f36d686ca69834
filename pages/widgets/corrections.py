"""Correcting the graph."""

from collections.abc import Callable

import streamlit as st

from core.graph.corrections import Corrections
from core.model import ENTITY_TYPES, FIXED_RELATIONS, Entity, Fact
from core.retrieval.shelf import View

from .graph_controls import entity_names
from .language import label, t
from .markup import quiet
from .session import Session, action, mirrored, remember

Form = Callable[[Corrections, View, Entity], Callable[[], None] | None]


def show(session: Session, view: View) -> None:
    panel = st.expander(t("Correct the graph"), icon=":material/edit:", key="correcting", on_change="rerun")
    if not panel.open:
        return
    corrections, names = session.library.corrections(view), entity_names(view.graph.entities)
    forms: dict[str, Form] = {
        "merge": _merge,
        "split": _split,
        "rename": _rename,
        "retype": _retype,
        "hide": lambda corrections, view, entity: lambda: corrections.hide(entity),
        "relation": _relate,
        "unrelate": _unrelate,
    }
    picked = st.session_state.get("picked")
    with panel:
        who = mirrored("corrected", picked if picked in names else next(iter(names)), lambda e: remember(picked=e))
        entity = view.graph.by_id[st.selectbox(t("Entity"), names, format_func=names.__getitem__, width=420, **who)]
        kind = st.pills(
            t("Correction"), forms, default="merge", required=True, format_func=_kind_name, key="correction"
        )
        with st.container(width=620):
            apply = forms[kind](corrections, view, entity)
        history = corrections.history()
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button(t("Apply"), type="primary", disabled=apply is None) and apply:
                action(apply)()
                st.rerun()
            st.button(t("Undo"), icon=":material/undo:", disabled=not history, on_click=action(corrections.undo))
        st.html(quiet("\n".join(_described(fact) for _, fact in reversed(history[-10:]))))


def _kind_name(kind: str) -> str:
    return {
        "merge": t("Merge"),
        "split": t("Split"),
        "rename": t("Rename"),
        "retype": t("Change kind"),
        "hide": t("Hide"),
        "relation": t("Add a relation"),
        "unrelate": t("Remove a relation"),
    }[kind]


def _described(fact: Fact) -> str:
    return f"{_kind_name(fact.kind)}: " + " · ".join(filter(None, [fact.subject, label(fact.value), fact.object]))


def _other(view: View, entity: Entity, words: str) -> Entity | None:
    names = entity_names(other for other in view.graph.entities if other is not entity)
    chosen = st.selectbox(words, names, None, format_func=names.__getitem__, placeholder=t("Search for a name"))
    return view.graph.by_id.get(chosen or "")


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
