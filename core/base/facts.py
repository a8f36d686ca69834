"""What is learnt about a book, by rule, by a model or from a reader."""

from dataclasses import dataclass, field
from typing import Literal

from .kinship import Sex

Origin = Literal["quick", "model", "user"]
Naming = Literal["name", "role", "relative", "pronoun"]  # 太郎, 先生, 太郎の妻, 私: the fittest label first
CorrectionKind = Literal["merge", "split", "rename", "retype", "hide", "unrelate", "assign"]
FactKind = Literal["entity", "alias", "relation", "clue", "speech", "reference", "maybe same"] | CorrectionKind
TRUST: dict[Origin, int] = {"quick": 0, "model": 1, "user": 2}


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
