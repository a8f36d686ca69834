"""Retrieval is link -> retrieve -> rerank -> pack. Each stage makes a new result, and adds what it did to the trace."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from ..base.answer import Stage, Step
from ..base.book import Passage
from ..base.errors import Message
from ..base.story_graph import Entity, Relation, Triple
from ..books.view import View
from ..language.keyword_index import Floats
from .query import Query


@dataclass(frozen=True)
class Link:
    """An entity that the question speaks of."""

    entity: Entity
    words: str  # of the question
    sure: bool = True


@dataclass(frozen=True)
class Ranking:
    scores: Floats  # of each sentence in the view; only those above zero were found
    relations: tuple[Relation, ...] = ()  # best first, each with its best sentence first
    trace: tuple[Step, ...] = ()
    notes: tuple[Message, ...] = ()
    findings: str = ""  # what was worked out, for the model to answer from
    stages: tuple[tuple[Message, Floats], ...] = ()  # the scores after each stage that changed them

    def after(self, *steps: Step, **changes: Any) -> Self:
        return replace(self, trace=(*self.trace, *steps), **changes)


@dataclass(frozen=True)
class Retrieval:
    passages: tuple[Passage, ...] = ()
    triples: tuple[Triple, ...] = ()
    trace: tuple[Step, ...] = ()
    notes: tuple[Message, ...] = ()
    findings: str = ""
    stages: tuple[Stage, ...] = ()


Links = tuple[Link, ...]
Linker = Callable[[Query, View], Links]
Retriever = Callable[[Query, View, Links], Ranking]
Reranker = Callable[[Query, View, Links, Ranking], Ranking]
S = TypeVar("S", bound=Retriever | Reranker)
STAGE_NAMES: dict[Retriever | Reranker, Message] = {}


def stage(name: Message) -> Callable[[S], S]:
    """Gives a stage the name by which Compare says where evidence was found."""

    def named(function: S) -> S:
        STAGE_NAMES[function] = name
        return function

    return named
