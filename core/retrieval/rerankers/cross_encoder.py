"""A cross-encoder reads the best passages beside the question, and puts them in a new order."""

from dataclasses import replace

import numpy as np

from ...base.answer import Step
from ...base.errors import ModelError, say
from ...books.view import View
from ...models.local_model_table import RERANKER
from ..packing import cut_passages
from ..query import Query
from ..scores import BARELY_FOUND, standard
from ..stages import Links, Ranking, stage

# Both set by evidence@512 on the tuning questions.
READ = 32  # passages
SHARE = 1.0  # of its standard score, beside the ranking's


@stage(say("the reranker"))
def rerank_passages(query: Query, view: View, links: Links, ranking: Ranking) -> Ranking:
    passages = cut_passages(view, ranking.scores, replace(query.options, top_k=READ, budget=view.until + 1))
    if len(passages) < 2:
        return ranking
    try:
        judged = query.local_model(RERANKER).score(query.text, [passage.text for passage in passages])
    except ModelError as error:
        return ranking.after(notes=(*ranking.notes, say("Not reranked."), error.message))
    before = np.array([passage.score for passage in passages], np.float32)
    after = before + SHARE * standard(judged) * (before.std() + BARELY_FOUND)
    after += before.min() - min(after.min(), before.min())  # those that it read stay ahead of the rest
    scores = ranking.scores.copy()
    for passage, old, new in zip(passages, before, after, strict=True):
        first = view.index.sentence_at(passage.start)
        last = view.index.sentence_at(passage.end - 1)
        scores[first : last + 1] += new - old
    return ranking.after(Step(say("Reranked {count} passages", count=len(passages)), RERANKER), scores=scores)
