"""The user's corrections. Each is a batch of facts, so undoing one is deleting it."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from ...base.book import Range
from ...base.errors import InputError
from ...base.facts import Assign, CorrectionFact, Hide, Merge, Rename, Retype, Sighting, Split, Unrelate
from ...base.kinship import kin_with_role
from ...base.story_graph import ENTITY_TYPES, Entity, Graph, Relation
from ...base.user import User
from ...formats.document import one_line
from ...store.protocols import FactStore
from .. import USER_BATCH
from ..name_occurrences import occurrences
from .correction_conflicts import forms_of, would_undo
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

    def merge(self, entity: Entity, other: Entity) -> None:
        if entity.id == other.id:
            raise InputError("Choose two different entities.")
        self._save(Merge(entity.first_form, other.first_form, origin="user", known_at=self._until))

    def split(self, entity: Entity, forms: list[str]) -> None:
        """The forms leave the entity, and become one of their own."""
        if not forms or not set(forms) < set(entity.forms):
            raise InputError("Choose some of the entity's names, but not all.")
        splits = [Split(form, origin="user") for form in forms]
        merges = [Merge(form, forms[0], origin="user") for form in forms[1:]]
        self._save(*splits, *merges)

    def rename(self, entity: Entity, name: str) -> None:
        self._save(Rename(entity.first_form, _typed(name), origin="user", known_at=self._until))

    def retype(self, entity: Entity, kind: str) -> None:
        if kind not in ENTITY_TYPES:
            raise InputError("There is no entity type called {name}.", name=kind)
        self._save(Retype(entity.first_form, kind, origin="user"))

    def hide(self, entity: Entity) -> None:
        self._save(Hide(entity.first_form, origin="user"))

    def relate(self, source: Entity, kind: str, target: Entity, sentence: Range | None) -> None:
        """With no sentence, the relation points at an empty stretch after its source's first mention."""
        if source.id == target.id:
            raise InputError("Choose two different entities.")
        what = kin_with_role(_typed(kind)) or _typed(kind)
        where = sentence or (source.spans[0][1], source.spans[0][1])
        self._save(tie_fact("user", source.first_form, what, target.first_form, where, self._until))

    def assign(self, entity: Entity, form: str, within: Range, label: str, other: Entity | None) -> None:
        """Within a stretch of the book, called `label`, one of the entity's names means `other`, or someone new."""
        if form not in entity.forms or not any(within[0] <= start < within[1] for start, _ in entity.spans):
            raise InputError("That name is not used in that part of the book.")
        target = other.first_form if other else ""
        start, end = within
        known_at = self._until if other else 0
        self._save(Assign(form, _typed(label), target, origin="user", start=start, end=end, known_at=known_at))

    def confirm(self, relation: Relation) -> None:
        """A suggestion, or a tie that was only inferred, becomes the reader's own."""
        source = self._graph.by_id[relation.source]
        target = self._graph.by_id[relation.target]
        if relation.type == "same_as":
            self.merge(source, target)
        else:
            self.relate(source, relation.role or relation.type, target, None)

    def unrelate(self, relation: Relation) -> None:
        source = self._graph.by_id[relation.source]
        target = self._graph.by_id[relation.target]
        self._save(Unrelate(source.first_form, relation.type, target.first_form, origin="user"))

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
            if key.startswith(USER_BATCH) and isinstance(facts[0], CorrectionFact) and facts[0].known_at <= self._until:
                names = forms_of(facts)
                if all(name in met or (name not in anywhere and name in self._text) for name in names):
                    found.append(Correction(key, _owner(key), facts[0], tuple(sorted(names - anywhere))))
        return found

    def further_on(self) -> int:
        """How many are left out of the history, and of the graph, since they were made with more of the book read."""
        return sum(key.startswith(USER_BATCH) for key in self._store.facts(self._graph.book)) - len(self.history())

    def undo(self, key: str) -> None:
        if key.startswith(USER_BATCH):
            self._user.check_owns(_owner(key))
            self._store.put_facts(self._graph.book, key, [])
            self._changed()

    def _save(self, *facts: CorrectionFact) -> None:
        """A correction that repeats the latest one about the same names is a second click, and is not stored."""
        book = self._graph.book
        with self._store.lock(f"corrections:{book}"):
            batches = self._store.facts(book)
            made = {key: batch for key, batch in batches.items() if key.startswith(USER_BATCH)}
            about_the_same = [batch for batch in made.values() if forms_of(batch) & forms_of(facts)]
            if about_the_same[-1:] != [list(facts)]:
                protected = [batch for key, batch in made.items() if not self._user.may_change(_owner(key))]
                if would_undo(facts, protected, [fact for batch in batches.values() for fact in batch]):
                    raise InputError("That would undo a correction by someone else. Ask them, or an administrator.")
                self._store.put_facts(book, f"{USER_BATCH}{time.time_ns():020d} {self._user.id}".strip(), facts)
        self._changed()


def _owner(key: str) -> str:
    return key.partition(" ")[2]


def _typed(text: str) -> str:
    if not 0 < len(one_line(text)) <= LONGEST:
        raise InputError("Give between 1 and 80 characters.")
    return one_line(text)
