"""The strategies, each a chain of retrieval stages and an answerer. The pages and the commands read this one table."""

from collections.abc import Callable
from dataclasses import dataclass

from ..base.errors import NO_MODEL, NO_NEO4J, NO_VECTORS, InputError, Message, say
from ..base.settings import Settings
from ..retrieval.composite.combined_search import COMBINED
from ..retrieval.composite.fusion_search import retrieve_fusion
from ..retrieval.name_linking import link_anyhow, link_names
from ..retrieval.options import Options
from ..retrieval.pipeline import Pipeline
from ..retrieval.retrievers.cypher_search import retrieve_cypher
from ..retrieval.retrievers.graph_search import retrieve_graph
from ..retrieval.retrievers.keyword_search import retrieve_keyword
from ..retrieval.retrievers.traversal import retrieve_traversal
from ..retrieval.retrievers.vector_search import add_meaning, retrieve_vector
from ..retrieval.stages import Retrieval
from .agent.tool_loop import read_with_tools
from .answer_context import AnswerContext, Verdict
from .llm.summaries import answer_from_summaries
from .llm.written_answers import answer_from_passages

AUTO = "auto"


@dataclass(frozen=True)
class Strategy:
    about: Message
    pipeline: Pipeline
    answer: Callable[[AnswerContext, Retrieval], Verdict] = answer_from_passages
    needs: tuple[str, ...] = ()
    takes_filters: bool = False


STRATEGIES = {
    "keyword": Strategy(say("Matches the question's words, in any spelling."), Pipeline(retrieve=retrieve_keyword)),
    "vector": Strategy(say("Matches by meaning."), Pipeline(retrieve=retrieve_vector), needs=("vectors",)),
    "hybrid": Strategy(say("Words and meaning together."), Pipeline(retrieve=retrieve_keyword, rerank=(add_meaning,))),
    "graph": Strategy(
        say("Follows the relations of the characters named."), Pipeline(link=link_anyhow, retrieve=retrieve_graph)
    ),
    "traverse": Strategy(
        say("Walks the relations a level at a time, with filters."),
        Pipeline(link=link_anyhow, retrieve=retrieve_traversal),
        takes_filters=True,
    ),
    "combined": Strategy(say("Words, meaning and the graph together."), COMBINED),
    "fusion": Strategy(
        say("Searches with several wordings and merges the results."),
        Pipeline(link=link_names, retrieve=retrieve_fusion),
    ),
    "global": Strategy(
        say("Answers about the whole story, from summaries."), COMBINED, answer_from_summaries, needs=("model",)
    ),
    "cypher": Strategy(
        say("Queries the graph in Neo4j."),
        Pipeline(link=link_names, retrieve=retrieve_cypher),
        needs=("neo4j", "model"),
    ),
    "agent": Strategy(
        say("The model searches and reads until it is sure."), COMBINED, read_with_tools, needs=("model",)
    ),
}
STRATEGY_NAMES = (AUTO, *STRATEGIES)
LACKING = {"model": NO_MODEL, "vectors": NO_VECTORS, "neo4j": NO_NEO4J}


def lacks(name: str, settings: Settings) -> Message | None:
    """What a strategy needs and these settings do not give."""
    if name not in STRATEGY_NAMES:
        names = ", ".join(STRATEGY_NAMES)
        raise InputError("There is no strategy called {name}. Choose from: {names}", name=name, names=names)
    vectors = settings.embeddings == "local" or (settings.embeddings == "openai" and settings.has_model)
    has = {"model": settings.has_model, "vectors": vectors, "neo4j": settings.store == "neo4j"}
    return next((LACKING[need] for need in (STRATEGIES[name].needs if name != AUTO else ()) if not has[need]), None)


def check(name: str, settings: Settings) -> None:
    if lacking := lacks(name, settings):
        raise InputError(lacking)


def takes_filters(name: str) -> bool:
    return name in STRATEGIES and STRATEGIES[name].takes_filters


def check_filters(name: str, options: Options) -> None:
    if options.filters_relations and not takes_filters(name):
        raise InputError("Only traverse filters relations. Choose it, or leave the filters out.")
