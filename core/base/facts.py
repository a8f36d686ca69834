"""What is learnt about a book: by rule, by a model or from a reader.

A fact names entities by their written forms, so it outlives any rebuild. Where one form has two bearers, the later
one's has its part of the book added: "I (Part Two)".
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, assert_never

from .kinship import Sex

Origin = Literal["quick", "model", "user"]  # "quick" is the rules
Naming = Literal["name", "role", "relative", "pronoun"]  # 太郎, 先生, 太郎の妻, 私: the fittest label first
TRUST: dict[Origin, int] = {"quick": 0, "model": 1, "user": 2}


@dataclass(frozen=True, kw_only=True)
class _Learnt:
    origin: Origin
    known_at: int = 0  # the furthest point that had to be read to learn it


@dataclass(frozen=True, kw_only=True)
class Located(_Learnt):
    start: int = 0
    end: int = 0


@dataclass(frozen=True)
class Sighting(Located):
    """A form names an entity."""

    form: str
    type: str
    description: str = ""
    mentions: tuple[int, ...] = ()  # where the form starts, if the extractor told it from look-alikes
    weight: float = 1.0  # below 1 for a form, such as "the man", that may stand for several people
    formal: bool = False  # a full name, fit to be the entity's label
    naming: Naming = "name"
    sex: Sex = ""
    sex_is_inferred: bool = False


@dataclass(frozen=True)
class Alias(Located):
    """Two forms are one entity."""

    form: str
    other: str
    inferred: bool = False


@dataclass(frozen=True)
class PossibleAlias(Located):
    """Two forms may be one entity. It is only put to the reader."""

    form: str
    other: str
    inferred: bool = False


@dataclass(frozen=True)
class Statement(Located):
    """A relation, and the sentence that gives it."""

    source: str
    type: str
    target: str
    properties: dict[str, str] = field(default_factory=dict)
    role: str = ""  # what the source is to the target: "mother"
    target_sex: Sex = ""
    inferred: bool = False  # the sentence only points to it


@dataclass(frozen=True)
class FamilyClue(Located):
    """A reason to think that the source has this role to the target."""

    source: str
    sign: str  # the kind of reason
    target: str
    role: str = ""
    weight: float = 1.0
    inferred: bool = False


@dataclass(frozen=True)
class Utterance(Located):
    """A speech. Whoever is not known has an empty form."""

    speaker: str
    addressee: str
    inferred: bool = False  # no tag names the speaker


@dataclass(frozen=True)
class References(_Learnt):
    """Where a pronoun or an omitted subject stands for someone."""

    form: str
    mentions: tuple[int, ...]


@dataclass(frozen=True)
class SceneLine(Located):
    """What a model says happens in a scene."""

    description: str


@dataclass(frozen=True)
class Merge(_Learnt):
    form: str
    other: str


@dataclass(frozen=True)
class Split(_Learnt):
    """The form leaves its entity."""

    form: str


@dataclass(frozen=True)
class Rename(_Learnt):
    form: str
    name: str


@dataclass(frozen=True)
class Retype(_Learnt):
    form: str
    type: str


@dataclass(frozen=True)
class Hide(_Learnt):
    form: str


@dataclass(frozen=True)
class Unrelate(Located):
    """Its span is the empty one at the place that its maker had read up to."""

    source: str
    type: str
    target: str


@dataclass(frozen=True)
class Assign(Located):
    """Within a stretch of the book, a form means someone else."""

    form: str
    stretch: str  # its name
    other: str  # empty for someone new

    @property
    def new_form(self) -> str:
        return f"{self.form} ({self.stretch})"


CorrectionFact = Sighting | Statement | Merge | Split | Rename | Retype | Hide | Unrelate | Assign
Fact = CorrectionFact | Alias | PossibleAlias | FamilyClue | Utterance | References | SceneLine


def forms_in(fact: Fact) -> list[str]:
    """Whom it is about: one form or two."""
    match fact:
        case Sighting() | References() | Split() | Rename() | Retype() | Hide():
            forms = [fact.form]
        case Alias() | PossibleAlias() | Merge() | Assign():
            forms = [fact.form, fact.other]
        case Statement() | FamilyClue() | Unrelate():
            forms = [fact.source, fact.target]
        case Utterance():
            forms = [fact.speaker, fact.addressee]
        case SceneLine():
            forms = []
        case _:
            assert_never(fact)
    return [form for form in forms if form]


def with_forms(fact: Fact, changed: Callable[[str], str]) -> Fact:
    match fact:
        case Sighting() | References() | Split() | Rename() | Retype() | Hide():
            return replace(fact, form=changed(fact.form))
        case Alias() | PossibleAlias() | Merge() | Assign():
            return replace(fact, form=changed(fact.form), other=changed(fact.other))
        case Statement() | FamilyClue() | Unrelate():
            return replace(fact, source=changed(fact.source), target=changed(fact.target))
        case Utterance():
            return replace(fact, speaker=changed(fact.speaker), addressee=changed(fact.addressee))
        case SceneLine():
            return fact
        case _:
            assert_never(fact)
