"""Running the stages over one book or several."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TypeVar

from ..base.answer import Step
from ..base.errors import say
from ..books.view import View
from .packing import pack
from .query import Query
from .rerankers.cross_encoder import rerank_passages
from .stages import STAGE_NAMES, Linker, Ranking, Reranker, Retrieval, Retriever

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Pipeline:
    link: Linker | None = None
    retrieve: Retriever
    rerank: tuple[Reranker, ...] = ()

    def rank(self, query: Query, view: View) -> Ranking:
        links = self.link(query, view) if self.link else ()
        ranking = _noted(self.retrieve, self.retrieve(query, view, links))
        if self.link:
            linked = ", ".join(f"{link.words} → {link.entity.name}" for link in links) or "—"
            ranking = replace(ranking, trace=(Step(say("Linked names"), linked), *ranking.trace))
        for rerank in self.rerank:
            ranking = _noted(rerank, rerank(query, view, links, ranking))
        return ranking

    def run(self, query: Query, views: Sequence[View]) -> Retrieval:
        """Several books share the budget, and take turns in the order."""
        share = replace(query.options, budget=max(query.options.budget // len(views), 1))
        stages = replace(self, rerank=(*self.rerank, rerank_passages)) if query.options.rerank else self
        results = [pack(view, stages.rank(query, view), share) for view in views]
        trace: list[Step] = []
        for view, result in zip(views, results, strict=True):
            if len(views) > 1:
                trace.append(Step(say("Book"), view.book.title))
            trace += result.trace
        notes = [note for result in results for note in result.notes]
        return Retrieval(
            passages=_in_turn([result.passages for result in results])[: query.options.top_k],
            triples=_in_turn([result.triples for result in results]),
            trace=tuple(trace),
            notes=tuple(note for at, note in enumerate(notes) if note not in notes[:at]),
            findings="".join(result.findings for result in results),
            stages=tuple(stage for result in results for stage in result.stages),
        )


def _noted(stage: Retriever | Reranker, ranking: Ranking) -> Ranking:
    if stage not in STAGE_NAMES or (ranking.stages and ranking.stages[-1][1] is ranking.scores):
        return ranking
    return replace(ranking, stages=(*ranking.stages, (STAGE_NAMES[stage], ranking.scores)))


def _in_turn(lists: list[tuple[T, ...]]) -> tuple[T, ...]:
    return tuple(item for row in zip_longest(*lists) for item in row if item is not None)
