"""The user's corrections. Each is a batch of facts, so undoing one is deleting it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ...base.book import Range
from ...base.errors import InputError
from ...base.facts import Assign, CorrectionFact, Fact, Hide, Merge, Rename, Retype, Sighting, Split, Unrelate
from ...base.kinship import kin_with_role
from ...base.story_graph import ENTITY_TYPES, Entity, Graph, Relation
from ...base.user import User
from ...formats.document import one_line
from ...store.protocols import FactStore
from .. import USER_BATCH
from ..name_occurrences import occurrences
from .correction_conflicts import forms_of, would_undo
from .correction_effects import check_effect
from .tie_facts import tie_fact

LONGEST = 80


@dataclass(frozen=True)
class Correction:
    key: str
    owner: str
    fact: CorrectionFact  # its first
    missing: tuple[str, ...]  # names that the graph no longer has, so that it does not apply


class Corrections:
    """For the graph as it stands at the end of `text`.

    A merge, a new name or a new relation could give something away, so each holds only from there on.
    What holds from the start names every form, since earlier in the book the person may still be several entities.
    """

    def __init__(self, store: FactStore, graph: Graph, text: str, changed: Callable[[], None], user: User) -> None:
        self._store = store
        self._graph = graph
        self._text = text
        self._changed = changed
        self._until = len(text)
        self._user = user

    def add(self, name: str) -> None:
        """A character whom the extractors missed."""
        name = _typed(name)
        if not (place := next(occurrences(name, self._text), None)):
            raise InputError("“{name}” is not in the text.", name=name)
        start, end = place
        self._save(Sighting(name, "character", origin="user", start=start, end=end, known_at=end))

    def merge(self, entity: Entity, other: Entity) -> str:
        if entity.id == other.id:
            raise InputError("Choose two different entities.")
        return self._save(Merge(entity.main_form, other.main_form, origin="user", known_at=self._until))

    def confirm_name(self, entity: Entity, form: str) -> str:
        """A name that was theirs by a guess is so by the reader's word."""
        return self._save(Merge(form, entity.main_form, origin="user", known_at=self._until))

    def keep_apart(self, entity: Entity, other: Entity) -> str:
        return self._save(*_unrelated(entity, "same_as", other, self._until))

    def disown(self, entity: Entity, form: str) -> str:
        """“Not this person.” A guessed name takes along the forms that are surely its own."""
        return self.split(entity, entity.group_of(form) if form in entity.guessed else [form])

    def split(self, entity: Entity, forms: Sequence[str]) -> str:
        """The forms leave the entity, and become one of their own."""
        if not forms or not set(forms) < set(entity.uses):
            raise InputError("Choose some of the entity's names, but not all.")
        splits = [Split(form, origin="user") for form in forms]
        merges = [Merge(form, forms[0], origin="user") for form in forms[1:]]
        staying = next(form for form in _every_form(entity) if form not in forms)
        refusal = Unrelate(forms[0], "same_as", staying, origin="user")  # so that the merge is not offered again
        return self._save(*splits, *merges, refusal, *self._name_kept(entity, forms, staying))

    def _name_kept(self, entity: Entity, leaving: Sequence[str], staying: str) -> list[Rename]:
        """The name that a reader gave stays with the person, even if the form that it was given to leaves."""
        every = [fact for batch in self._store.facts(self._graph.book).values() for fact in batch]
        given = [f for f in every if isinstance(f, Rename) and f.form in leaving and f.name == entity.name]
        return [new for old in given for new in (replace(old, name=old.form), replace(old, form=staying))]

    def rename(self, entity: Entity, name: str) -> None:
        self._save(Rename(entity.main_form, _typed(name), origin="user", known_at=self._until))

    def retype(self, entity: Entity, kind: str) -> None:
        if kind not in ENTITY_TYPES:
            raise InputError("There is no entity type called {name}.", name=kind)
        self._save(*(Retype(form, kind, origin="user") for form in _every_form(entity)))

    def hide(self, entity: Entity) -> None:
        self._save(*(Hide(form, origin="user") for form in _every_form(entity)))

    def relate(self, source: Entity, kind: str, target: Entity, sentence: Range | None) -> str:
        """With no sentence, the relation points at an empty stretch after its source's first mention."""
        if source.id == target.id:
            raise InputError("Choose two different entities.")
        what = kin_with_role(_typed(kind)) or _typed(kind)
        where = sentence or (source.spans[0][1], source.spans[0][1])
        return self._save(tie_fact("user", source.main_form, what, target.main_form, where, self._until))

    def assign(self, entity: Entity, form: str, within: Range, label: str, other: Entity | None) -> None:
        """Within a stretch of the book, called `label`, one of the entity's names means `other`, or someone new."""
        if not any(within[0] <= start < within[1] for start, _ in entity.uses.get(form, ())):
            raise InputError("That name is not used in that part of the book.")
        target = other.main_form if other else ""
        start, end = within
        known_at = self._until if other else 0
        self._save(Assign(form, _typed(label), target, origin="user", start=start, end=end, known_at=known_at))

    def confirm(self, relation: Relation) -> str:
        """A suggestion, or a tie that was only inferred, becomes the reader's own."""
        source = self._graph.by_id[relation.source]
        target = self._graph.by_id[relation.target]
        if relation.type == "same_as":
            return self.merge(source, target)
        return self.relate(source, relation.role or relation.type, target, None)

    def unrelate(self, relation: Relation) -> str:
        source = self._graph.by_id[relation.source]
        target = self._graph.by_id[relation.target]
        return self._save(*_unrelated(source, relation.type, target, self._until))

    def history(self) -> list[Correction]:
        """Oldest first, without those that would give something away."""
        batches = self._store.facts(self._graph.book)
        every = [fact for facts in batches.values() for fact in facts]
        sightings = [fact for fact in every if isinstance(fact, Sighting)]
        assigned = {fact.new_form for fact in every if isinstance(fact, Assign)}
        anywhere = {sighting.form for sighting in sightings} | assigned
        met = {sighting.form for sighting in sightings if sighting.known_at <= self._until} | assigned
        found = []
        for key, facts in batches.items():
            if key.startswith(USER_BATCH) and isinstance(facts[0], CorrectionFact) and self._is_reached(facts[0]):
                # Whatever else a batch names is another form of the same people, which need not have been met.
                names = forms_of([fact for fact in facts if isinstance(fact, Split)] or facts[:1])
                if all(name in met or (name not in anywhere and name in self._text) for name in names):
                    holds = not isinstance(facts[0], Split) and any(forms_of([fact]) <= anywhere for fact in facts)
                    missing = () if holds else tuple(sorted(names - anywhere))
                    found.append(Correction(key, _owner(key), facts[0], missing))
        return found

    def _is_reached(self, fact: CorrectionFact) -> bool:
        return (fact.end if isinstance(fact, Unrelate) else fact.known_at) <= self._until

    def further_on(self) -> int:
        """How many are left out of the history, since they were made with more of the book read."""
        return sum(key.startswith(USER_BATCH) for key in self._store.facts(self._graph.book)) - len(self.history())

    def undo(self, key: str) -> None:
        if key.startswith(USER_BATCH):
            self._user.check_owns(_owner(key))
            self._store.put_facts(self._graph.book, key, [])
            self._changed()

    def _save(self, *facts: CorrectionFact) -> str:
        """Gives its key. One that repeats the latest about the same names is a second click, and is not stored."""
        book = self._graph.book
        with self._store.lock(f"corrections:{book}"):
            batches = self._store.facts(book)
            made = {key: batch for key, batch in batches.items() if key.startswith(USER_BATCH)}
            key = next((key for key in reversed(made) if forms_of(made[key]) & forms_of(facts)), "")
            if made.get(key) != list(facts):
                every: list[Fact] = [fact for batch in batches.values() for fact in batch]
                protected = [batch for key, batch in made.items() if not self._user.may_change(_owner(key))]
                if would_undo(facts, protected, every):
                    raise InputError("That would undo a correction by someone else. Ask them, or an administrator.")
                check_effect(facts[0], book, self._text, [*every, *facts])
                key = f"{USER_BATCH}{time.time_ns():020d} {self._user.id}".strip()
                self._store.put_facts(book, key, facts)
        self._changed()
        return key


def _every_form(entity: Entity) -> list[str]:
    """As the book writes them, the main one first."""
    return [form for group in entity.groups for form in group]


def _unrelated(source: Entity, kind: str, target: Entity, until: int) -> list[Unrelate]:
    """They hold from the start, but are listed only from `until`, since even a denial hints at what is to come."""
    pairs = product(_every_form(source), _every_form(target))
    return [Unrelate(one, kind, other, origin="user", start=until, end=until) for one, other in pairs]


def _owner(key: str) -> str:
    return key.partition(" ")[2]


def _typed(text: str) -> str:
    if not 0 < len(one_line(text)) <= LONGEST:
        raise InputError("Give between 1 and 80 characters.")
    return one_line(text)
