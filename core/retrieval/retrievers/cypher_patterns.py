"""Cypher compiled from a typed pattern. No text from a model becomes part of a statement.

Whatever the pattern, the result is one read-only MATCH over Yomitoki's own label, in one book, through
relations that the reader's view holds, with a row limit.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from ...base.errors import InputError
from ...base.story_graph import MEETINGS, MUTUAL_RELATIONS, Graph

Variable = Literal["a", "b", "c", "d"]
MOST_EDGES = 3
MOST_ROWS = 50


class Node(BaseModel):
    variable: Variable
    name: str = ""
    type: str = ""


class Edge(BaseModel):
    source: Variable
    target: Variable
    types: list[str] = []
    directed: bool = False
    property: str = ""
    contains: str = ""


class Pattern(BaseModel):
    wording: str = ""
    nodes: list[Node]
    edges: list[Edge]
    returns: list[Variable]
    count: bool = False


@dataclass(frozen=True)
class Compiled:
    statement: str
    parameters: dict[str, Any]


def compile_pattern(pattern: Pattern, graph: Graph, entities_named: Callable[[str], Sequence[str]]) -> Compiled:
    variables = _check(pattern, graph)
    parameters: dict[str, Any] = {}
    matches = []
    tests = [f"{variable}.book = $book" for variable in variables]
    tests += [f"{a} <> {b}" for a in variables for b in variables if a < b]
    for at, node in enumerate(node for node in pattern.nodes if node.variable in variables):
        if node.name:
            parameters[f"name{at}"] = list(entities_named(node.name))
            if not parameters[f"name{at}"]:
                raise InputError("The graph has no entity called {name}.", name=node.name)
            tests.append(f"{node.variable}.id IN $name{at}")
        elif node.type:
            parameters[f"type{at}"] = node.type
            tests.append(f"{node.variable}.type = $type{at}")
    for at, edge in enumerate(pattern.edges):
        arrow = ">" if edge.directed and not (edge.types and set(edge.types) <= MUTUAL_RELATIONS) else ""
        matches.append(f"({edge.source}:YomitokiEntity)-[r{at}]-{arrow}({edge.target}:YomitokiEntity)")
        parameters[f"types{at}"] = edge.types or sorted({r.type for r in graph.relations} - set(MEETINGS))
        tests += [f"r{at}.type IN $types{at}", f"r{at}.id IN $known"]
        if edge.property:
            parameters |= {f"key{at}": f"property_{edge.property}", f"value{at}": edge.contains}
            tests.append(f"r{at}[$key{at}] CONTAINS $value{at}")
    returned = ", ".join(f"{variable}.id" for variable in dict.fromkeys(pattern.returns))
    relations = " + ".join(f"collect(DISTINCT r{at}.id)" for at in range(len(pattern.edges)))
    columns = f"count(DISTINCT [{returned}]) AS count" if pattern.count else f"[{returned}] AS entities"
    statement = (
        f"MATCH {', '.join(matches)}\nWHERE {' AND '.join(tests)}\n"
        f"RETURN {columns}, {relations} AS relations\nORDER BY size(relations) DESC LIMIT {MOST_ROWS}"
    )
    return Compiled(statement, parameters)


def _check(pattern: Pattern, graph: Graph) -> list[Variable]:
    if not 1 <= len(pattern.edges) <= MOST_EDGES:
        raise InputError("A pattern needs one to three edges.")
    reached = {pattern.edges[0].source}
    for edge in pattern.edges * MOST_EDGES:
        if reached & {edge.source, edge.target}:
            reached |= {edge.source, edge.target}
    used = {end for edge in pattern.edges for end in (edge.source, edge.target)}
    if reached != used or not pattern.returns or not set(pattern.returns) <= used:
        raise InputError("A pattern's edges must be connected, and must hold the variables that it returns.")
    known = {relation.type for relation in graph.relations}
    for edge in pattern.edges:
        if edge.types and not known & set(edge.types):
            raise InputError("The graph has no relation of type {name}.", name=edge.types[0])
    return sorted(used)
