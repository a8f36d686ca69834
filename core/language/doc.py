"""A book as the rules read it. Each stage adds one layer, from the layers before it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Literal, NamedTuple, TypeVar

from ..base.book import Chapter, Range, Ruby
from ..base.kinship import Kin, Sex
from .words import Tokens

# A place in a household, as a name shows it: Mr. Brown, Mrs. Brown, and Miss Brown or Ben Brown.
Standing = Literal["head", "matron", "junior", ""]


@dataclass(eq=False)
class Figure:
    """A person or a place."""

    type: str = "character"
    formal: str = ""  # the form that is fit to be its label
    weight: float = 1.0  # below 1 for one, such as "the man", that may stand for several people
    sex: Sex = ""
    sex_is_stated: bool = False  # by a title or a kin word, and not only by pronouns or the look of a name
    named: bool = True  # and not known only by a role
    is_relative: bool = False  # known only as one particular person's wife or son
    surname: str = ""
    given: str = ""
    husband: str = ""  # his given name, if she goes by it: Mrs. Ben Brown
    standing: Standing = ""


@dataclass(slots=True, eq=False)
class Mention:
    """Words that may name someone. Each language adds what its own rules need."""

    start: int
    form: str
    spoken: bool = False  # inside a quotation
    figure: Figure | None = None
    subject: bool = False

    @property
    def person(self) -> Figure | None:
        return self.figure if self.figure and self.figure.type == "character" else None

    @property
    def end(self) -> int:
        return self.start + len(self.form)


@dataclass(slots=True)
class Quotation:
    start: int  # of the opening mark, if it has one
    end: int
    is_speech: bool = True  # and not a title or a word held up
    speaker: Figure | None = None
    addressee: Figure | None = None
    inferred: bool = True  # no tag names the speaker
    is_doubtful: bool = False  # the speaker is a guess that later rules may weigh, but no reader is told
    is_open: bool = False  # its paragraph ends with no closing mark, so the next may go on with it
    label: Range | None = None  # the name before it, in a script


class Reference(NamedTuple):
    """A pronoun and who it stands for. An omitted subject has no length."""

    start: int
    end: int
    figure: Figure
    subject: bool = False


class Clue(NamedTuple):
    """A reason to think that `source` is this to `target`. The graph weighs all those that the reader has passed."""

    sign: str
    source: Figure
    kin: Kin
    target: Figure
    span: Range
    known_at: int
    share: float = 1.0


class Sameness(NamedTuple):
    """Two figures who turn out to be one person. Until `known_at` they stay apart."""

    figure: Figure
    other: Figure
    span: Range
    known_at: int
    sure: bool = True  # or else it is only put to the reader
    odds: float = 0.0


class NameJoin(NamedTuple):
    """Two names of one figure, each given by its uses. Until `known_at` the graph shows them apart."""

    name: Sequence[Mention]
    other: Sequence[Mention]
    span: Range
    known_at: int
    is_guess: bool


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
    narrators: list[tuple[Range, Figure]] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    names: list[Sequence[Mention]] = field(default_factory=list)  # the uses of each way to name someone
    name_joins: list[NameJoin] = field(default_factory=list)
    same: list[Sameness] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)

    @cached_property
    def sentence_starts(self) -> list[int]:
        return [start for start, _ in self.sentences]

    @cached_property
    def _quotation_starts(self) -> list[int]:
        return [quotation.start for quotation in self.quotations]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text)), len(self.text) + 1]

    def sentence_at(self, position: int) -> Range:
        return self.sentences[max(bisect_right(self.sentence_starts, position) - 1, 0)]

    def paragraph_at(self, position: int) -> Range:
        at = bisect_right(self._line_starts, position)
        return self._line_starts[at - 1], self._line_starts[at] - 1

    def narrator_at(self, position: int) -> Figure | None:
        at = bisect_right(self.narrators, position, key=lambda part: part[0][0]) - 1
        return self.narrators[at][1] if at >= 0 and position < self.narrators[at][0][1] else None

    def quotation_at(self, position: int) -> Quotation | None:
        at = bisect_right(self._quotation_starts, position) - 1
        return self.quotations[at] if at >= 0 and position < self.quotations[at].end else None
