"""Getting about in a graph: neighbourhoods, paths, relevance and communities. networkx is slow to import."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from math import log1p
from typing import TYPE_CHECKING

from ..base.story_graph import MEETINGS, Graph, Relation

if TYPE_CHECKING:
    import networkx as nx

STATED = 3.0  # a relation that the book states counts for more than being in the same sentence
WALKS_ON = 0.5  # PageRank's chance of not returning to a seed
TOLERANCE = 1e-4


def network(graph: Graph, relations: Iterable[Relation] | None = None) -> "nx.Graph[str]":
    import networkx as nx

    net: nx.Graph[str] = nx.Graph()
    net.add_nodes_from(graph.by_id)
    for relation in graph.relations if relations is None else relations:
        weight = log1p(relation.weight) * (1.0 if relation.type in MEETINGS else STATED)
        weight += net.get_edge_data(relation.source, relation.target, {}).get("weight", 0)
        net.add_edge(relation.source, relation.target, weight=weight)
    return net


def within(net: "nx.Graph[str]", seeds: Collection[str], depth: int) -> set[str]:
    """Relations are followed in both directions."""
    import networkx as nx

    return {node for seed in seeds for node in nx.single_source_shortest_path_length(net, seed, depth)}


def relevance(net: "nx.Graph[str]", seeds: dict[str, float], depth: int) -> dict[str, float]:
    """Personalised PageRank over what lies within reach of the seeds."""
    import networkx as nx

    near = net.subgraph(within(net, seeds, depth)).copy()
    ranks: dict[str, float] = nx.pagerank(near, alpha=WALKS_ON, personalization=seeds, tol=TOLERANCE)
    return ranks


def path_between(graph: Graph, source: str, target: str) -> list[str]:
    """The chain of strongest ties, or nothing when the two are not connected."""
    import networkx as nx

    try:
        return list(nx.shortest_path(network(graph), source, target, weight=lambda a, b, edge: 1 + 2 / edge["weight"]))
    except nx.NetworkXNoPath:
        return []


def relations_along(graph: Graph, path: list[str]) -> list[Relation]:
    steps = [set(step) for step in pairwise(path)]
    return [relation for relation in graph.relations if {relation.source, relation.target} in steps]


def communities(graph: Graph) -> list[list[str]]:
    """Louvain communities, the weightiest first, each with its most important member first."""
    import networkx as nx

    net = network(graph)
    if not net.number_of_edges():
        return [[entity] for entity in graph.by_id]
    order = {entity: at for at, entity in enumerate(graph.by_id)}
    groups = [sorted(group, key=order.__getitem__) for group in nx.community.louvain_communities(net, seed=1)]
    return sorted(groups, key=lambda group: order[group[0]])
