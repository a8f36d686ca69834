"""The user's corrections. Each is a batch of facts, so undoing one is deleting it."""

import time
from collections.abc import Callable

from ..base.errors import InputError
from ..base.types import ENTITY_TYPES, Entity, Fact, FactKind, Graph, Range, Relation
from ..formats.document import one_line
from ..store.protocol import Store
from . import USER_BATCH
from .entities import occurrences

LONGEST = 80


class Corrections:
    """For the graph as it stands at `until`.

    A merge, a new name or a new relation could give something away, so each holds only from there on.
    """

    def __init__(self, store: Store, graph: Graph, until: int, changed: Callable[[], None]) -> None:
        self._store, self._graph, self._until, self._changed = store, graph, until, changed

    def add(self, name: str, text: str) -> None:
        """A character whom the extractors missed."""
        name = _typed(name)
        if not (place := next(occurrences(name, text), None)):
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

    def relate(self, source: Entity, kind: str, target: Entity, sentence: Range) -> None:
        if source.id == target.id:
            raise InputError("Choose two different entities.")
        self._save(
            Fact(
                "relation", "user", source.first_form, _typed(kind), target.first_form, *sentence, known_at=self._until
            )
        )

    def unrelate(self, relation: Relation) -> None:
        source, target = self._graph.by_id[relation.source], self._graph.by_id[relation.target]
        self._save(self._fact("unrelate", source.first_form, relation.type, target.first_form))

    def history(self) -> list[tuple[str, Fact]]:
        """Those that show in this graph, oldest first, each as its key and first fact."""
        batches = self._store.facts(self._graph.book)
        seen = {
            fact.subject
            for facts in batches.values()
            for fact in facts
            if fact.kind == "entity" and fact.known_at <= self._until
        }
        return [
            (key, facts[0])
            for key, facts in batches.items()
            if key.startswith(USER_BATCH)
            and facts[0].known_at <= self._until
            and {facts[0].subject, facts[0].object} <= seen | {""}
        ]

    def undo(self) -> None:
        for key, _ in self.history()[-1:]:
            self._store.put_facts(self._graph.book, key, [])
            self._changed()

    def _fact(self, kind: FactKind, subject: str, value: str = "", target: str = "", secret: bool = False) -> Fact:
        return Fact(kind, "user", subject, value, target, known_at=self._until if secret else 0)

    def _save(self, *facts: Fact) -> None:
        self._store.put_facts(self._graph.book, f"{USER_BATCH}{time.time_ns():020d}", facts)
        self._changed()


def _typed(text: str) -> str:
    if not 0 < len(one_line(text)) <= LONGEST:
        raise InputError("Give between 1 and 80 characters.")
    return one_line(text)
