"""A book as the rules read it. Each stage adds one layer, from the layers before it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from ..base.kinship import Kin, Sex
from ..base.types import Chapter, Range, Ruby
from .words import Tokens


@dataclass(eq=False)
class Figure:
    """A person or a place."""

    type: str = "character"
    formal: str = ""  # the form that is fit to be its label
    weight: float = 1.0  # below 1 for one, such as "the man", that may stand for several people
    sex: Sex = ""
    named: bool = True  # and not known only by a role


@dataclass(slots=True, eq=False)
class Mention:
    """Words that may name someone. Each language adds what its own rules need."""

    start: int
    form: str
    spoken: bool = False  # inside a quotation
    figure: Figure | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.form)


@dataclass(slots=True)
class Quotation:
    start: int  # of the opening mark
    end: int


class Tie(NamedTuple):
    """`source` is this to `target`, or does this to them."""

    source: Figure
    kind: Kin | str
    target: Figure
    span: Range
    inferred: bool = False


M = TypeVar("M", bound=Mention)


@dataclass
class Doc(Generic[M]):
    text: str
    ruby: Sequence[Ruby]
    chapters: Sequence[Chapter]
    tokens: Tokens
    sentences: list[Range] = field(default_factory=list)
    quotations: list[Quotation] = field(default_factory=list)
    mentions: list[M] = field(default_factory=list)
    narrator: Figure | None = None
    ties: list[Tie] = field(default_factory=list)

    @cached_property
    def sentence_starts(self) -> list[int]:
        return [start for start, _ in self.sentences]

    @cached_property
    def _quotation_starts(self) -> list[int]:
        return [quotation.start for quotation in self.quotations]

    def sentence_at(self, position: int) -> Range:
        return self.sentences[max(bisect_right(self.sentence_starts, position) - 1, 0)]

    def quotation_at(self, position: int) -> Quotation | None:
        at = bisect_right(self._quotation_starts, position) - 1
        return self.quotations[at] if at >= 0 and position < self.quotations[at].end else None
