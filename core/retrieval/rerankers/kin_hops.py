"""“A's sister's husband”: find who that is, one step at a time, and search again for them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...base.answer import Step
from ...base.errors import say
from ...base.kinship import Kin
from ...base.story_graph import Entity, Relation
from ...books.view import View
from ...language import asked_in
from ...language.keyword_index import Floats
from ...language.spelling_folds import fold_query
from ..query import Query
from ..retrievers.keyword_search import bm25, hits_of
from ..retrievers.person_hits import person_hits
from ..retrievers.vector_search import add_meaning
from ..scores import all_found, standard
from ..search_terms import search_terms
from ..stages import Links, Ranking, stage
from .kin_search import best_sentences, search_for_kin, tie_claims

# All set by multi_hop@4096 and evidence@2048 on the tuning questions.
FOLLOWED = 2  # people at each step
PERSON_WEIGHT = 1.5
AGAIN = 1.5  # the second search, beside the first
EVIDENCE_RANKS = (8, 16, 28)  # where each step's best sentences are put among the others
LONGEST_CHAIN = 3


@dataclass(frozen=True)
class Hop:
    owner: Entity
    word: str
    person: Entity
    tie: Relation
    sentences: list[int]
    searched: bool  # for, since the graph lacks the tie


@stage(say("the graph"))
def follow_people(query: Query, view: View, links: Links, ranking: Ranking) -> Ranking:
    steps, before, after = _path(query, view, links) if query.options.graph_weight else ([], "", "")
    if not steps:
        return ranking
    again = np.max([_search(query, view, before, hop.person, after) for hop in steps[-1]], axis=0)
    scores = standard(ranking.scores) + AGAIN * query.options.graph_weight * standard(again)
    scores = all_found(scores)
    order = np.sort(scores)[::-1]
    hops = [hop for step in steps for hop in step]
    for step in steps:
        for place, hop in enumerate(step, 1):
            for number, rank in zip(hop.sentences, EVIDENCE_RANKS, strict=False):
                scores[number] = max(scores[number], order[min(rank * place, len(order) - 1)])
    trace = (
        Step(
            say("Found by a first search") if hop.searched else say("Followed the graph"),
            f"{hop.owner.name} → {hop.word} → {hop.person.name}",
        )
        for hop in hops
    )
    return ranking.after(*trace, scores=scores, relations=tuple(hop.tie for hop in hops))


def _search(query: Query, view: View, before: str, person: Entity, after: str) -> Floats:
    words = hits_of(search_terms(f"{before} {after}", view.language.code), view, query.options)
    found = Ranking(bm25(view, [*words, person_hits(view, person, PERSON_WEIGHT)]))
    return standard(add_meaning(query.reworded(before + person.name + after), view, (), found).scores)


def _path(query: Query, view: View, links: Links) -> tuple[list[list[Hop]], str, str]:
    """The steps that could be taken, and the question on each side of the words that they stand for."""
    text = fold_query(query.text)
    wordings = asked_in(query.text)[1]
    typed = query.text if len(query.text) == len(text) else text
    for link in (link for link in links if link.sure and link.words in text):
        start = text.index(link.words)
        steps = []
        people = [link.entity]
        end = start + len(link.words)
        for _ in range(LONGEST_CHAIN):
            word = wordings.kin_after.match(text, end) or wordings.kin_before.search(text, 0, start)
            step = (
                [hop for owner in people for hop in _step(view, owner, word[1], wordings.kin[word[1]])] if word else []
            )
            if not word or not step:
                break
            steps.append(step[:FOLLOWED])
            people = [hop.person for hop in steps[-1]]
            start = min(start, word.start())
            end = max(end, word.end())
        if steps:
            return steps, typed[:start], typed[end:]
    return [], "", ""


def _step(view: View, owner: Entity, word: str, wanted: Kin) -> Iterator[Hop]:
    known = [
        (other, tie)
        for other, kin, tie in view.graph.relatives(owner.id)
        if kin.place == wanted.place and other.sex in (wanted.sex or other.sex, "")
    ]
    for other, tie in sorted(known, key=lambda pair: -pair[0].importance):
        own = [view.index.sentence_at(tie.start)]
        near = best_sentences(view, *tie_claims(view, owner, wanted, word, other))
        yield Hop(
            owner, word, other, tie, list(dict.fromkeys(near[:1] + own + near if tie.inferred else own + near)), False
        )
    for other, sentences in [] if known else search_for_kin(view, owner, wanted, word):
        spans = tuple(map(view.sentence, sentences))
        yield Hop(
            owner,
            word,
            other,
            Relation(other.id, owner.id, wanted.type, "quick", spans, inferred=True, role=wanted.role),
            sentences,
            True,
        )
