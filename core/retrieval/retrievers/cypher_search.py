"""The `cypher` strategy: the model writes graph patterns, and Neo4j runs them."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel

from ...base.answer import Step
from ...base.errors import InputError, say
from ...base.story_graph import Relation
from ...books.view import View
from ...models import prompts
from ...models.reply_parsing import UnreadableReplyError
from ..name_linking import link_entities
from ..query import Query
from ..stages import Links, Ranking, stage
from .cypher_patterns import Pattern, compile_pattern

WORDINGS = 3
SENTENCES_EACH = 3
LATER_SENTENCE_FADES = 10
RELATIONS_A_ROW = 5
SCHEMA_SIZES = {"relation types": 40, "relation properties": 20, "entities": 30}


class Patterns(BaseModel):
    patterns: list[Pattern] = []


@dataclass(frozen=True)
class Result:
    statement: str
    rows: list[str]
    relations: list[Relation]


@stage(say("Cypher"))
def retrieve_cypher(query: Query, view: View, links: Links) -> Ranking:
    linked = ", ".join(link.entity.name for link in links) or "none"
    ranking = Ranking(np.zeros(view.size, np.float32))
    failures: list[str] = []
    for last_try in (False, True):
        prompt = prompts.graph_patterns(query.text, schema_of(view), linked, " ".join(failures))
        failures = []
        try:
            patterns = query.model().ask(prompt, Patterns).patterns[:WORDINGS]
        except UnreadableReplyError as error:
            if last_try:
                raise
            patterns = []
            failures = [str(error)]
        for pattern in patterns:
            try:
                ranking = _with_result(ranking, pattern, run_pattern(pattern, view), view)
            except InputError as error:
                failures.append(f"{pattern.model_dump_json()}: {error}")
                ranking = ranking.after(Step(error.message, pattern.wording))
        if ranking.relations or not failures:
            break
    return ranking


def _with_result(ranking: Ranking, pattern: Pattern, result: Result, view: View) -> Ranking:
    rows = "\n".join(result.rows) or "(0)"
    scores = ranking.scores.copy()
    for rank, relation in enumerate(result.relations):
        for order, (_, end) in enumerate(relation.spans[:SENTENCES_EACH]):
            scores[view.index.sentence_at(end - 1)] += 1 / (1 + rank) / (1 + order * LATER_SENTENCE_FADES)
    return ranking.after(
        Step(say("Cypher for “{wording}”", wording=pattern.wording), result.statement),
        Step(say("Rows"), rows),
        scores=scores,
        findings=f"{ranking.findings}Graph query for “{pattern.wording}” gave:\n{rows}\n",
        relations=(*ranking.relations, *(r for r in result.relations if r not in ranking.relations)),
    )


def schema_of(view: View) -> str:
    graph = view.graph
    kinds = Counter(relation.type for relation in graph.relations)
    listed = {
        "entity types": sorted({entity.type for entity in graph.entities}),
        "relation types": [kind for kind, _ in kinds.most_common()],
        "relation properties": sorted({name for relation in graph.relations for name in relation.properties}),
        "entities": [entity.name for entity in graph.entities],
    }
    return "\n".join(f"{what}: {', '.join(names[: SCHEMA_SIZES.get(what)])}" for what, names in listed.items())


def run_pattern(pattern: Pattern, view: View) -> Result:
    """Neo4j returns only ids. Names, properties and sentences come from the reader's view."""
    graph = view.graph
    compiled = compile_pattern(pattern, graph, lambda name: [k.entity.id for k in link_entities(name, view)][:1])
    by_id = {relation.id: relation for relation in graph.relations}
    rows = []
    relations = []
    for row in view.cypher(compiled.statement, compiled.parameters):
        own = [by_id[relation] for relation in dict.fromkeys(row["relations"])]
        head = f"count: {row['count']}" if pattern.count else " | ".join(graph.by_id[e].name for e in row["entities"])
        rows.append(
            head + "".join(f" {relation.properties}" for relation in own[:RELATIONS_A_ROW] if relation.properties)
        )
        relations += own
    shown = compiled.statement
    for name, value in compiled.parameters.items():
        readable = [graph.by_id[entity].name for entity in value] if name.startswith("name") else value
        shown += f"\n// ${name} = {readable}"
    return Result(shown, rows, relations)
