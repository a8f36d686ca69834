"""Where nodes go. It is worked out here, without physics in the browser, so the picture is the same every time."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

Positions = dict[str, tuple[float, float]]
SPACING = 135.0
ASPECT = 1.45


@lru_cache(maxsize=64)
def layout(nodes: tuple[str, ...], edges: Sequence[tuple[str, str]]) -> Positions:
    import networkx as nx  # slow to import

    if len(nodes) < 2:
        return dict.fromkeys(nodes, (0.0, 0.0))
    net: nx.Graph[str] = nx.Graph()
    net.add_nodes_from(nodes)
    net.add_edges_from(edges)
    hops = dict(nx.shortest_path_length(net))
    # Those with no path between them are kept a little further apart than the rest, and not infinitely far.
    distances = {a: {b: hops[a].get(b, 3) ** 0.8 for b in nodes} for a in nodes}
    placed = nx.kamada_kawai_layout(net, dist=distances)
    points = np.array([placed[node] for node in nodes]) * SPACING * len(nodes) ** 0.5 * 0.55
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T  # the long way lies across the page
    for _ in range(60):
        apart = points[:, None] - points[None]
        gaps = np.linalg.norm(apart, axis=2, keepdims=True) + 1e-6
        points += (apart / gaps * np.maximum(SPACING - gaps, 0)).sum(axis=1) / 3
    return {node: (round(x * ASPECT, 1), round(y, 1)) for node, (x, y) in zip(nodes, points.tolist(), strict=True)}
