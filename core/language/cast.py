"""What a language's rules find in a book without a model."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..base.types import Range


@dataclass(eq=False)
class Figure:
    """A person or place, with every way of writing it."""

    type: str
    forms: dict[str, list[int]] = field(default_factory=dict)  # where each form starts
    formal: str = ""
    weight: float = 1.0

    @property
    def count(self) -> int:
        return sum(map(len, self.forms.values()))

    def add(self, form: str, start: int) -> None:
        self.forms.setdefault(form, []).append(start)


class Mention(NamedTuple):
    start: int
    end: int
    figure: Figure


class Link(NamedTuple):
    source: Figure
    type: str
    target: Figure
    span: Range


@dataclass
class Cast:
    figures: list[Figure]
    links: list[Link]


def mentions_of(figures: list[Figure]) -> list[Mention]:
    found = [Mention(at, at + len(form), f) for f in figures for form, starts in f.forms.items() for at in starts]
    return sorted(found, key=lambda mention: mention[:2])


def relation_type(kin: str) -> str:
    """A child and a servant are the far ends of `parent` and `master`."""
    return {"child": "parent", "servant": "master"}.get(kin, kin)


def kin_link(owner: Figure, kin: str, other: Figure, span: Range) -> Link:
    """`other` is `owner`'s `kin`."""
    if kin in ("parent", "master"):
        return Link(other, kin, owner, span)
    return Link(owner, relation_type(kin), other, span)
