"""The shared types. Every offset counts code points in a book's clean text."""

import hashlib
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from .errors import Message
from .kinship import Kin, Sex, kin_with_role

Range = tuple[int, int]
Progress = Callable[[int, int], None]  # done, total
Status = Literal["answered", "excerpt", "unverified", "not_found", "false_premise"]
Origin = Literal["quick", "model", "user"]
Naming = Literal["name", "role", "relative", "pronoun"]  # 太郎, 先生, 太郎の妻, 私: the fittest label first
CorrectionKind = Literal["merge", "split", "rename", "retype", "hide", "unrelate", "assign"]
FactKind = Literal["entity", "alias", "relation", "clue", "speech", "reference", "maybe same"] | CorrectionKind

TRUST: dict[Origin, int] = {"quick": 0, "model": 1, "user": 2}
LONG_CHAPTER = 12_000
ENTITY_TYPES = ("character", "place", "group", "object", "event")
APPEARS_WITH, TALKS_WITH = "appears_with", "talks_with"
MEETINGS = (APPEARS_WITH, TALKS_WITH)
FAMILY = ("spouse", "parent", "sibling")
FIXED_RELATIONS = (*FAMILY, "relative", "friend", "enemy", "master", "lover", "same_as")
MUTUAL_RELATIONS = frozenset({*FIXED_RELATIONS, *MEETINGS} - {"parent", "master"})


def digest(*parts: str, length: int = 12) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:length]


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def no_progress(done: int, total: int) -> None:
    """The Progress of a caller who is not watching."""


class Ruby(NamedTuple):
    start: int
    end: int
    reading: str


@dataclass(frozen=True)
class Cuts:
    """Where a text is cut for a model. They last as long as the text, so that better rules cost no request."""

    sentences: list[int]  # starts, between which a request's window may end
    chapters: list[int]
    chunks: list[Range]  # each has one vector


@dataclass(frozen=True)
class Chapter:
    title: str
    start: int
    part: str = ""  # the larger division, which tells one chapter 一 from another

    @property
    def label(self) -> str:
        return f"{self.part} {self.title}".strip()


@dataclass(frozen=True)
class Book:
    id: str
    title: str
    author: str
    language: str
    length: int
    chapters: tuple[Chapter, ...]
    source: str
    subtitle: str = ""
    translator: str = ""
    credits: str = ""
    encoding: str = ""  # empty for formats that carry their own
    owner: str = ""  # who added it, on a shared server
    private: bool = False

    def chapter_at(self, position: int) -> Chapter | None:
        index = bisect_right(self.chapters, position, key=lambda chapter: chapter.start)
        return self.chapters[index - 1] if index else None

    def chapter_label(self, position: int) -> str:
        chapter = self.chapter_at(position)
        return chapter.label if chapter else ""

    @property
    def stops(self) -> list[int]:
        """Where a reader may pause: after each chapter, and about every tenth of the book within a long one."""
        step = max(self.length // 10, LONG_CHAPTER if len(self.chapters) > 2 else 1)
        edges = [0, *(chapter.start for chapter in self.chapters[1:]), self.length]
        parts = [(start, end, max(round((end - start) / step), 1)) for start, end in pairwise(edges)]
        return [start + (end - start) * at // count for start, end, count in parts for at in range(1, count + 1)]

    def cut(self, until: int) -> "Book":
        """The book as known to someone who has read this far. A half-read heading is not known."""
        if until >= self.length:
            return self
        known = tuple(c for c in self.chapters if c.start + len(c.title) <= until)
        return replace(self, length=until, chapters=known)

    def to_json(self) -> dict[str, Any]:
        details = {name: value for name, value in asdict(self).items() if name not in ("owner", "private")}
        return details | {"chapters": [asdict(chapter) for chapter in self.chapters]}


@dataclass(frozen=True)
class Span:
    book: str
    start: int
    end: int
    text: str

    def overlaps(self, other: "Span") -> bool:
        return self.book == other.book and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Passage(Span):
    score: float


@dataclass(frozen=True)
class Fact:
    """One thing learnt about a book. It names entities by their written forms, so it outlives any rebuild.

    Where one form has two bearers, the later one's has its part of the book added: "I (Part Two)".
    `value` is the type of an entity or relation, the sign of a clue, or the new name in a rename.
    `known_at` is the furthest point that had to be read to learn the fact.
    """

    kind: FactKind
    origin: Origin
    subject: str
    value: str = ""
    object: str = ""
    start: int = 0
    end: int = 0
    known_at: int = 0
    description: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    mentions: tuple[int, ...] = ()  # where an entity's form starts, if the extractor told it from look-alikes
    weight: float = 1.0  # below 1 for a form, such as "the man", that may stand for several people
    formal: bool = False  # a full name, fit to be the entity's label
    naming: Naming = "name"
    role: str = ""  # what the subject of a relation is to its object: "mother"
    sex: Sex = ""  # of an entity, or of a relation's object
    inferred: bool = False  # no sentence states it


@dataclass(frozen=True)
class Entity:
    id: str
    name: str
    first_form: str  # the earliest in the text, which corrections refer to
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

    @property
    def mentions(self) -> int:
        return len(self.spans)

    @property
    def first(self) -> int:
        return self.spans[0][0]

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    def to_json(self) -> dict[str, Any]:
        names = ("id", "name", "type", "aliases", "mentions", "first", "description")
        return {name: getattr(self, name) for name in names} | {"aliases": list(self.aliases), "sex": self.sex or None}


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
        subject, target = self.by_id[relation.source].name, self.by_id[relation.target].name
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


@dataclass(frozen=True)
class Usage:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.requests + other.requests,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
        )

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


@dataclass(frozen=True)
class Step:
    """One line in the trace of what a strategy did."""

    action: Message
    detail: str = ""


@dataclass(frozen=True)
class Stage:
    """The passages that retrieval would have given, had it ended here."""

    name: Message
    book: str
    passages: tuple[Range, ...]


@dataclass
class Answer:
    question: str
    books: list[str]
    strategy: str
    status: Status
    answer: str
    evidence: list[Span] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    seconds: float = 0.0
    runners_up: list[str] = field(default_factory=list)
    trace: list[Step] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    error: Message | None = None  # the model failed, and the answer is the excerpt that needs none
    counted: str = ""  # the words counted; `evidence` then lists their occurrences
    likely: bool = False  # unverified because it was inferred, and the notes say from what
    phrase: Span | None = None  # the words of an excerpt that seem to answer
    extracts: bool = False  # `evidence` is the key sentences of a stretch, in order
    offers: list[str] = field(default_factory=list)  # questions that can be answered, where this one cannot
    understood: str = ""  # a follow-up, reworded to stand alone
    subjects: list[str] = field(default_factory=list)  # who the question was about, for follow-ups
    seen: dict[str, int] = field(default_factory=dict)  # how far each book was open
    scan_tokens: int = 0  # the cost of a scan that waits for consent
    dollars: float | None = None  # None if no price is known
    stages: tuple[Stage, ...] = ()

    def spoils(self, positions: Mapping[str, int]) -> bool:
        """Whether it drew on text beyond where the reader now says they are."""
        return any(until > positions.get(book, until) for book, until in self.seen.items())

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "books": self.books,
            "strategy": self.strategy,
            "status": self.status,
            "answer": self.answer,
            "evidence": [asdict(span) for span in self.evidence],
            "passages": [asdict(passage) for passage in self.passages],
            "triples": [asdict(triple) for triple in self.triples],
            "usage": asdict(self.usage),
            "dollars": self.dollars,
            "notes": [str(note) for note in self.notes],
        } | ({"error": str(self.error)} if self.error else {})
