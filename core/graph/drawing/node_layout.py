"""Where nodes go. It is worked out here, without physics in the browser, so the picture is the same every time."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

Positions = dict[str, tuple[float, float]]
SPACING = 135.0
ASPECT = 1.45
KEPT_LAYOUTS = 64
UNLINKED_HOPS = 3  # Those with no path between them are kept a little further apart than the rest.
HOP_EXPONENT = 0.8  # below 1, so that long chains curl up
SPREAD = 0.55  # the picture's radius, in spacings, for each square root of its nodes
# Pushing apart the nodes that stand too close.
PUSH_ROUNDS = 60
PUSH_DAMPING = 3  # each round closes one part in so many of an overlap
SMALLEST_GAP = 1e-6  # so that nothing is divided by zero


@lru_cache(maxsize=KEPT_LAYOUTS)
def layout(nodes: tuple[str, ...], edges: Sequence[tuple[str, str]]) -> Positions:
    import networkx as nx  # slow to import

    if len(nodes) < 2:
        return dict.fromkeys(nodes, (0.0, 0.0))
    net: nx.Graph[str] = nx.Graph()
    net.add_nodes_from(nodes)
    net.add_edges_from(edges)
    hops = dict(nx.shortest_path_length(net))
    distances = {a: {b: hops[a].get(b, UNLINKED_HOPS) ** HOP_EXPONENT for b in nodes} for a in nodes}
    placed = nx.kamada_kawai_layout(net, dist=distances)
    points = np.array([placed[node] for node in nodes]) * SPACING * len(nodes) ** 0.5 * SPREAD
    points -= points.mean(axis=0)
    _, _, axes = np.linalg.svd(points, full_matrices=False)
    points = points @ axes.T  # the long way lies across the page
    for _ in range(PUSH_ROUNDS):
        apart = points[:, None] - points[None]
        gaps = np.linalg.norm(apart, axis=2, keepdims=True) + SMALLEST_GAP
        points += (apart / gaps * np.maximum(SPACING - gaps, 0)).sum(axis=1) / PUSH_DAMPING
    return {node: (round(x * ASPECT, 1), round(y, 1)) for node, (x, y) in zip(nodes, points.tolist(), strict=True)}
