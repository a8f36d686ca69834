"""Search by words that knows the cast: a name also finds its aliases."""

from ...base.errors import say
from ...books.view import View
from ...language.spelling_folds import fold_query
from ..name_linking import link_names
from ..pipeline import Pipeline
from ..query import Query
from ..rerankers.kin_hops import follow_people
from ..retrievers.graph_search import add_triples
from ..retrievers.keyword_search import Hits, bm25, hits_of, searched_step
from ..retrievers.person_hits import person_hits
from ..retrievers.vector_search import add_meaning
from ..search_terms import search_terms
from ..stages import Links, Ranking, stage

# Both were set by evidence@2048 on the tuning questions.
NAME_SHARE = 0.25  # what the letters of a name still count for, once its entity is searched for
NAME_WEIGHT = 1.5
UNSURE_SHARE = 0.5


@stage(say("words and names"))
def retrieve_words_and_names(query: Query, view: View, links: Links) -> Ranking:
    weight = query.options.graph_weight
    terms = search_terms(query.text, view.language.code)
    names = " ".join(fold_query(link.words) for link in links if link.sure) if weight else ""
    hits = [
        Hits(hit.weight * NAME_SHARE, hit.places) if fold_query(term.text) in names else hit
        for term, hit in zip(terms, hits_of(terms, view, query.options), strict=True)
    ]
    hits += [person_hits(view, link.entity, weight * (NAME_WEIGHT if link.sure else UNSURE_SHARE)) for link in links]
    return Ranking(bm25(view, hits), trace=(searched_step(terms),))


COMBINED = Pipeline(
    link=link_names, retrieve=retrieve_words_and_names, rerank=(add_meaning, follow_people, add_triples)
)
