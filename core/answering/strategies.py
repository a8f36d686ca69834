"""The strategies, each a retriever and an answerer. The pages and the commands read this one table.

Its entries name their functions, so that listing the strategies imports none of them.
"""

from dataclasses import dataclass

from ..base.errors import NO_MODEL, NO_NEO4J, NO_VECTORS, InputError, Message, say
from ..base.settings import Settings

AUTO = "auto"


@dataclass(frozen=True)
class Strategy:
    about: Message
    retriever: str
    answerer: str = "written:answer_from_passages"
    needs: tuple[str, ...] = ()


STRATEGIES = {
    "keyword": Strategy(say("Matches the question's words, in any spelling."), "keyword:retrieve_keyword"),
    "vector": Strategy(say("Matches by meaning."), "vector:retrieve_vector", needs=("vectors",)),
    "hybrid": Strategy(say("Words and meaning together."), "vector:retrieve_hybrid"),
    "graph": Strategy(say("Follows the relations of the characters named."), "graph:retrieve_graph"),
    "combined": Strategy(say("Words, meaning and the graph together."), "combined:retrieve_combined"),
    "fusion": Strategy(say("Searches with several wordings and merges the results."), "fusion:retrieve_fusion"),
    "global": Strategy(
        say("Answers about the whole story, from summaries."),
        "combined:retrieve_combined",
        "summaries:answer_from_summaries",
        ("model",),
    ),
    "cypher": Strategy(say("Queries the graph in Neo4j."), "cypher:retrieve_cypher", needs=("neo4j", "model")),
    "agent": Strategy(
        say("The model searches and reads until it is sure."),
        "combined:retrieve_combined",
        "agent:read_with_tools",
        ("model",),
    ),
}
NAMES = (AUTO, *STRATEGIES)
LACKING = {"model": NO_MODEL, "vectors": NO_VECTORS, "neo4j": NO_NEO4J}


def lacks(name: str, settings: Settings) -> Message | None:
    """What a strategy needs and these settings do not give."""
    if name not in NAMES:
        raise InputError("There is no strategy called {name}. Choose from: {names}", name=name, names=", ".join(NAMES))
    vectors = settings.embeddings == "local" or (settings.embeddings == "openai" and settings.has_model)
    has = {"model": settings.has_model, "vectors": vectors, "neo4j": bool(settings.neo4j_uri)}
    return next((LACKING[need] for need in (STRATEGIES[name].needs if name != AUTO else ()) if not has[need]), None)


def check(name: str, settings: Settings) -> None:
    if lacking := lacks(name, settings):
        raise InputError(lacking)
