"""The user's corrections. Each is a batch of facts, so undoing one is deleting it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ...base.book import Range
from ...base.errors import InputError
from ...base.facts import Fact, FactKind
from ...base.kinship import kin_with_role
from ...base.story_graph import ENTITY_TYPES, Entity, Graph, Relation
from ...base.user import User
from ...formats.document import one_line
from ...store.protocols import Batches, Store
from .. import USER_BATCH
from ..fold.entities import occurrences
from ..fold.identity import group_forms
from ..fold.shared_names import assigned_form
from .tie_facts import tie_fact

LONGEST = 80
# What a correction would bring to nothing, if it is about the same names.
UNDOES: dict[FactKind, tuple[FactKind, ...]] = {
    "rename": ("rename",),
    "retype": ("retype",),
    "merge": ("split",),
    "split": ("merge", "rename", "retype"),
    "unrelate": ("relation",),
    "hide": ("entity", "rename", "retype", "merge", "relation"),
}


@dataclass(frozen=True)
class Correction:
    key: str
    owner: str
    fact: Fact  # its first
    missing: tuple[str, ...]  # names that the graph no longer has, so that it does not apply


class Corrections:
    """For the graph as it stands at the end of `text`.

    A merge, a new name or a new relation could give something away, so each holds only from there on.
    """

    def __init__(self, store: Store, graph: Graph, text: str, changed: Callable[[], None], person: User) -> None:
        self._store = store
        self._graph = graph
        self._text = text
        self._changed = changed
        self._until = len(text)
        self._person = person

    def add(self, name: str) -> None:
        """A character whom the extractors missed."""
        name = _typed(name)
        if not (place := next(occurrences(name, self._text), None)):
            raise InputError("“{name}” is not in the text.", name=name)
        self._save(Fact("entity", "user", name, "character", "", *place, known_at=place[1]))

    def merge(self, entity: Entity, other: Entity) -> None:
        if entity.id == other.id:
            raise InputError("Choose two different entities.")
        self._save(self._fact("merge", entity.first_form, target=other.first_form, secret=True))

    def split(self, entity: Entity, forms: list[str]) -> None:
        """The forms leave the entity, and become one of their own."""
        if not forms or not set(forms) < set(entity.forms):
            raise InputError("Choose some of the entity's names, but not all.")
        splits = [self._fact("split", form) for form in forms]
        self._save(*splits, *(self._fact("merge", form, target=forms[0]) for form in forms[1:]))

    def rename(self, entity: Entity, name: str) -> None:
        self._save(self._fact("rename", entity.first_form, _typed(name), secret=True))

    def retype(self, entity: Entity, kind: str) -> None:
        if kind not in ENTITY_TYPES:
            raise InputError("There is no entity type called {name}.", name=kind)
        self._save(self._fact("retype", entity.first_form, kind))

    def hide(self, entity: Entity) -> None:
        self._save(self._fact("hide", entity.first_form))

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
        self._save(Fact("assign", "user", form, _typed(label), target, *within, known_at=self._until if other else 0))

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
        self._save(self._fact("unrelate", source.first_form, relation.type, target.first_form))

    def history(self) -> list[Correction]:
        """Oldest first, without those that would give something away."""
        batches = self._store.facts(self._graph.book)
        sightings = [fact for facts in batches.values() for fact in facts if fact.kind == "entity"]
        assigned = {assigned_form(facts[0]) for facts in batches.values() if facts and facts[0].kind == "assign"}
        anywhere = {fact.subject for fact in sightings} | assigned
        met = {fact.subject for fact in sightings if fact.known_at <= self._until} | assigned
        found = []
        for key, facts in batches.items():
            if key.startswith(USER_BATCH) and facts[0].known_at <= self._until:
                names = _names(facts)
                if all(name in met or (name not in anywhere and name in self._text) for name in names):
                    found.append(Correction(key, _owner(key), facts[0], tuple(sorted(names - anywhere))))
        return found

    def further_on(self) -> int:
        """How many are left out of the history, and of the graph, since they were made with more of the book read."""
        return sum(key.startswith(USER_BATCH) for key in self._store.facts(self._graph.book)) - len(self.history())

    def undo(self, key: str) -> None:
        if key.startswith(USER_BATCH):
            self._person.check_owns(_owner(key))
            self._store.put_facts(self._graph.book, key, [])
            self._changed()

    def _fact(self, kind: FactKind, subject: str, value: str = "", target: str = "", secret: bool = False) -> Fact:
        return Fact(kind, "user", subject, value, target, known_at=self._until if secret else 0)

    def _save(self, *facts: Fact) -> None:
        """A correction that repeats the latest one about the same names is a second click, and is not stored."""
        book = self._graph.book
        with self._store.lock(f"corrections:{book}"):
            batches = self._store.facts(book)
            made = {key: batch for key, batch in batches.items() if key.startswith(USER_BATCH)}
            akin = {key: batch for key, batch in made.items() if _names(batch) & _names(facts)}
            if list(akin.values())[-1:] != [list(facts)]:
                protected = {key: batch for key, batch in made.items() if not self._person.may_change(_owner(key))}
                undone = any(_undoes(facts, batch) for key, batch in akin.items() if key in protected)
                if undone or _overridden(protected, batches, facts):
                    raise InputError("That would undo a correction by someone else. Ask them, or an administrator.")
                self._store.put_facts(book, f"{USER_BATCH}{time.time_ns():020d} {self._person.id}".strip(), facts)
        self._changed()


def _owner(key: str) -> str:
    return key.partition(" ")[2]


def _undoes(new: Sequence[Fact], old: Sequence[Fact]) -> bool:
    both_ends = not new[0].object or _names(new[:1]) <= _names(old) or old[0].kind == "split"
    return old[0].kind in UNDOES.get(new[0].kind, ()) and both_ends


def _overridden(protected: Batches, batches: Batches, new: Sequence[Fact]) -> bool:
    """Whether the new facts would end a protected correction through any other name of the same entity."""
    if not protected:
        return False
    before = [fact for batch in batches.values() for fact in batch]
    # Giving a name to another bearer can take every mention from its entity, as hiding does.
    effects = [replace(fact, kind="hide") if fact.kind == "assign" else fact for fact in new]
    held = _in_force(before)
    holds = _in_force([*before, *effects])
    return any(held(batch[0]) and not holds(batch[0]) for batch in protected.values())


def _in_force(facts: Sequence[Fact]) -> Callable[[Fact], bool]:
    entity_of = {form: forms[0] for forms in group_forms(facts) for form in forms}
    corrections = [fact for fact in facts if fact.origin == "user"]
    latest = {(fact.kind, entity_of.get(fact.subject)): fact.value for fact in corrections}

    def holds(fact: Fact) -> bool:
        subject = entity_of.get(fact.subject)
        target = entity_of.get(fact.object)
        if fact.kind in UNDOES["hide"] and any(("hide", end) in latest for end in (subject, target) if end):
            return False
        if fact.kind in ("rename", "retype"):
            return latest[fact.kind, subject] == fact.value
        if fact.kind == "merge":
            return subject == target
        return fact.kind != "relation" or subject != target

    return holds


def _names(facts: Sequence[Fact]) -> set[str]:
    return {name for fact in facts for name in (fact.subject, fact.object) if name}


def _typed(text: str) -> str:
    if not 0 < len(one_line(text)) <= LONGEST:
        raise InputError("Give between 1 and 80 characters.")
    return one_line(text)
