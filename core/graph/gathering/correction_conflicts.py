"""Whether a new correction would bring someone else's to nothing."""

from collections.abc import Sequence

from ...base.facts import Assign, Fact, Hide, Merge, Rename, Retype, Sighting, Split, Statement, Unrelate, forms_in
from ..fold.identity import group_forms

Batch = Sequence[Fact]
# For each kind, those that it ends if it is about the same names.
UNDOES: dict[type, tuple[type, ...]] = {
    Rename: (Rename,),
    Retype: (Retype,),
    Merge: (Split,),
    Split: (Merge, Rename, Retype),
    Unrelate: (Statement,),
    Hide: (Sighting, Rename, Retype, Merge, Statement),
}


def forms_of(batch: Batch) -> set[str]:
    return {form for fact in batch for form in forms_in(fact)}


def would_undo(new: Batch, protected: Sequence[Batch], every_fact: Sequence[Fact]) -> bool:
    if not protected:
        return False
    if any(_undoes_by_name(new, old) for old in protected):
        return True
    # Or through another name of the entity. Giving a name to another bearer can take every mention, as hiding does.
    effects = [Hide(fact.form, origin="user") if isinstance(fact, Assign) else fact for fact in new]
    before = _CorrectionsInForce(every_fact)
    after = _CorrectionsInForce([*every_fact, *effects])
    return any(before.include(old[0]) and not after.include(old[0]) for old in protected)


def _undoes_by_name(new: Batch, old: Batch) -> bool:
    if not isinstance(old[0], UNDOES.get(type(new[0]), ())) or not forms_of(new) & forms_of(old):
        return False
    ends = [forms_in(fact) for fact in new if isinstance(fact, type(new[0]))]
    return isinstance(old[0], Split) or any(set(forms) <= forms_of(old) for forms in ends)


class _CorrectionsInForce:
    def __init__(self, facts: Sequence[Fact]) -> None:
        self._entity_of = {form: forms[0] for forms in group_forms(facts) for form in forms}.get
        self._hidden = {self._entity_of(fact.form) for fact in facts if isinstance(fact, Hide)} - {None}
        self._names = {self._entity_of(fact.form): fact.name for fact in facts if isinstance(fact, Rename)}
        self._types = {self._entity_of(fact.form): fact.type for fact in facts if isinstance(fact, Retype)}

    def include(self, fact: Fact) -> bool:
        entities = list(map(self._entity_of, forms_in(fact)))
        if isinstance(fact, UNDOES[Hide]) and self._hidden.intersection(entities):
            return False
        match fact:
            case Rename():
                return self._names[entities[0]] == fact.name
            case Retype():
                return self._types[entities[0]] == fact.type
            case Merge():
                return entities[0] == entities[1]
            case Statement():
                return entities[0] != entities[1]
            case _:
                return True
