"""Hybrid search that knows the cast: a name also finds its aliases, and the graph adds its triples."""

from ..base.errors import say
from ..base.types import Step
from ..books.shelf import View
from ..language.folding import fold_query
from .graph import linked_step, rank_relations, sentences_of
from .keyword import Hits, bm25, hits_of
from .linking import link_entities
from .protocol import Query, Ranking
from .terms import search_terms
from .vector import with_vectors

NAME_SHARE = 0.25  # what the letters of a name still count for, once its entity is searched for
UNSURE_SHARE = 0.5


def retrieve_combined(query: Query, view: View) -> Ranking:
    links, weight = link_entities(query.text, view), query.options.graph_weight
    terms = search_terms(query.text, view.language)
    names = " ".join(fold_query(link.words) for link in links if link.sure) if weight else ""
    hits = [
        Hits(hit.weight * NAME_SHARE, hit.places) if fold_query(term.text) in names else hit
        for term, hit in zip(terms, hits_of(terms, view, query.options), strict=True)
    ]
    hits += [Hits(weight * (1 if k.sure else UNSURE_SHARE), [(sentences_of(view, k.entity), 1.0)]) for k in links]
    words = Step(say("Searched for words"), " ".join(term.text for term in terms if not term.is_gram))
    ranking = with_vectors(Ranking(bm25(view, hits), trace=[linked_step(links), words]), query, view)
    ranking.relations = [relation for relation, _ in rank_relations(query, view, links, ranking.scores)]
    return ranking
