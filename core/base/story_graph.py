"""A book's entities, relations and speeches."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from .book import Range, Span
from .digests import digest
from .facts import Naming, Origin
from .kinship import Kin, Sex, kin_with_role

ENTITY_TYPES = ("character", "place", "group", "object", "event")
APPEARS_WITH = "appears_with"
TALKS_WITH = "talks_with"
MEETINGS = (APPEARS_WITH, TALKS_WITH)
FAMILY = ("spouse", "parent", "sibling")
FIXED_RELATIONS = (*FAMILY, "relative", "friend", "enemy", "master", "lover", "same_as")
MUTUAL_RELATIONS = frozenset({*FIXED_RELATIONS, *MEETINGS} - {"parent", "master"})


@dataclass(frozen=True)
class Entity:
    id: str
    name: str
    first_form: str  # the earliest in the text
    type: str
    aliases: tuple[str, ...]
    description: str
    importance: float
    spans: tuple[Range, ...]
    named: bool = True  # and not known only as "the boy"
    naming: Naming = "name"
    sex: Sex = ""
    sex_is_stated: bool = False  # by a title or a kin word, and not only by pronouns or the look of a name
    guessed: frozenset[str] = frozenset()  # forms that are theirs only by inference, as a married name may be
    references: tuple[int, ...] = ()  # where a pronoun or an omitted subject stands for them
    # Their written forms, in groups that only a guess joins. The label's group is first, and so is its earliest form.
    groups: tuple[tuple[str, ...], ...] = ()
    uses: dict[str, tuple[Range, ...]] = field(default_factory=dict, hash=False)  # `spans`, by written form
    apart_from: frozenset[str] = frozenset()  # forms that a reader or a model has said are someone else's

    @property
    def main_form(self) -> str:
        """Corrections refer to it, since it stays theirs when a guess falls."""
        return self.groups[0][0]

    @property
    def mentions(self) -> int:
        return len(self.spans)

    @property
    def first(self) -> int:
        return self.spans[0][0]

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def marked_forms(self) -> tuple[str, ...]:
        """With a sign after each guess, for where there is no room or no language for words."""
        return (self.name, *(f"{form} (?)" if form in self.guessed else form for form in self.aliases))

    def group_of(self, form: str) -> tuple[str, ...]:
        return next((group for group in self.groups if form in group), self.groups[0])

    def to_json(self) -> dict[str, Any]:
        names = ("id", "name", "type", "aliases", "mentions", "first", "description")
        lists = {"aliases": list(self.aliases), "guessed": sorted(self.guessed)}
        return {name: getattr(self, name) for name in names} | lists | {"sex": self.sex or None}


@dataclass(frozen=True)
class Relation:
    source: str
    target: str
    type: str
    origin: Origin
    spans: tuple[Range, ...]  # the sentences that say so, the clearest first
    properties: dict[str, str] = field(default_factory=dict)
    inferred: bool = False  # no sentence states it, and `spans` are the reasons to believe it
    role: str = ""  # what the source is to the target: "mother"
    evidence: tuple[Span, ...] = ()  # the first few of `spans`, with their text

    @cached_property
    def id(self) -> str:
        return digest(self.source, self.type, self.target, repr(sorted(self.properties.items())))

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[0][1]

    @property
    def weight(self) -> int:
        return len(self.spans)

    def to_json(self) -> dict[str, Any]:
        names = ("source", "target", "type", "start", "end", "weight", "properties", "inferred", "role")
        return {name: getattr(self, name) for name in names} | {"evidence": [asdict(span) for span in self.evidence]}


@dataclass(frozen=True)
class Speech(Span):
    speaker: str | None  # an entity's id
    addressees: tuple[str, ...]
    inferred: bool  # no tag names the speaker

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"addressees": list(self.addressees)}


@dataclass(frozen=True)
class Graph:
    book: str
    entities: tuple[Entity, ...]  # most important first
    relations: tuple[Relation, ...]
    suggestions: tuple[Relation, ...] = ()  # too weak to draw, the likeliest first
    speeches: tuple[Speech, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, Entity]:
        return {entity.id: entity for entity in self.entities}

    @cached_property
    def by_form(self) -> dict[str, Entity]:
        return {form: entity for entity in reversed(self.entities) for form in entity.forms}

    @cached_property
    def characters(self) -> list[Entity]:
        return [entity for entity in self.entities if entity.type == "character"]

    def relations_of(self, entity: str) -> list[Relation]:
        return list(self._by_end.get(entity, ()))

    def between(self, first: str, second: str) -> list[Relation]:
        return [relation for relation in self._by_end.get(second, ()) if first in (relation.source, relation.target)]

    @cached_property
    def _by_end(self) -> dict[str, list[Relation]]:
        found: dict[str, list[Relation]] = {}
        for relation in self.relations:
            for end in (relation.source, relation.target):
                found.setdefault(end, []).append(relation)
        return found

    def relatives(self, entity: str) -> list[tuple[Entity, Kin, Relation]]:
        """Everyone who is something to the entity, and what they are."""
        found = []
        for relation in self.relations_of(entity):
            if kin := kin_with_role(relation.role):
                other = self.by_id[relation.source if relation.target == entity else relation.target]
                kin = kin if relation.target == entity else kin.inverse()
                found.append((other, kin._replace(sex=other.sex), relation))
        return found

    def triple(self, relation: Relation) -> "Triple":
        subject = self.by_id[relation.source].name
        target = self.by_id[relation.target].name
        return Triple(
            subject,
            relation.type,
            target,
            self.book,
            relation.start,
            relation.end,
            relation.properties,
            relation.role,
            relation.inferred,
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "entities": [entity.to_json() for entity in self.entities],
            "relations": [relation.to_json() for relation in self.relations],
            "suggestions": [relation.to_json() for relation in self.suggestions],
        }


@dataclass(frozen=True)
class Triple:
    subject: str
    relation: str
    object: str
    book: str
    start: int
    end: int
    properties: dict[str, str] = field(default_factory=dict)
    role: str = ""
    inferred: bool = False
