"""Several wordings of the question, each retrieved, merged by reciprocal rank."""

import re

import numpy as np
from pydantic import BaseModel

from ...base.answer import Step
from ...base.errors import say
from ...books.view import View
from ...language.spelling_folds import fold_query
from ...models import prompts
from ..packing import cut_passages
from ..query import Query
from ..search_terms import search_terms
from ..stages import Links, Ranking, stage
from .combined_search import COMBINED

K = 60  # as in the paper on reciprocal rank fusion
REWRITES = 3
RANKS_SHOWN = 5
LONGEST_REWRITE = 400
SAMPLE_LENGTH = 300  # characters that show the model the book's style
CAST_SHOWN = 15


class Rewrites(BaseModel):
    rewrites: list[str] = []


@stage(say("several wordings"))
def retrieve_fusion(query: Query, view: View, links: Links) -> Ranking:
    wordings = list(
        dict.fromkeys([query.text, *(_by_model(query, view) if query.chat else _by_rule(query, view, links))])
    )
    rankings = [COMBINED.rank(query.reworded(wording), view) for wording in wordings]
    ranks = [np.argsort(np.argsort(-ranking.scores, kind="stable")) + 1 for ranking in rankings]
    scores = np.sum([(r.scores > 0) / (K + rank) for r, rank in zip(rankings, ranks, strict=True)], axis=0)
    best = [
        slice(view.index.sentence_at(passage.start), view.index.sentence_at(passage.end - 1) + 1)
        for passage in cut_passages(view, scores, query.options)[:RANKS_SHOWN]
    ]
    trace = [
        Step(
            say("Wording; it ranked the top passages {ranks}", ranks=", ".join(str(rank[s].min()) for s in best)),
            wording,
        )
        for wording, rank in zip(wordings, ranks, strict=True)
    ]
    return Ranking(scores, rankings[0].relations, tuple(trace), rankings[0].notes)


def _by_model(query: Query, view: View) -> list[str]:
    sample = view.text[view.until // 2 :][:SAMPLE_LENGTH]
    cast = ", ".join(entity.name for entity in view.graph.characters[:CAST_SHOWN])
    reply = query.model().ask(prompts.rewrite(query.text, cast, sample), Rewrites)
    return [wording.strip()[:LONGEST_REWRITE] for wording in reply.rewrites if wording.strip()][:REWRITES]


def _by_rule(query: Query, view: View, links: Links) -> list[str]:
    aliased = nameless = fold_query(query.text) if view.language.script.spaced else query.text
    for link in links:
        word = re.compile(re.escape(link.words), re.I)
        other = next((form for form in link.entity.forms if fold_query(form) != link.words), link.entity.name)
        aliased = word.sub(other.replace("\\", ""), aliased)
        nameless = word.sub(" ", nameless)
    words = " ".join(term.text for term in search_terms(nameless, view.language.code) if not term.is_gram)
    readings = " ".join(word.reading for word in view.language.tokenize(query.text).words if word.terms).strip()
    return [wording for wording in (aliased, words, readings) if wording and wording != fold_query(query.text)]
