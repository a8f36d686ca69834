"""One person's family tree: generations in rows, couples side by side."""

import textwrap
from collections import defaultdict
from statistics import fmean

from ...base.story_graph import FAMILY, Graph, Relation
from .network_picture import EDGE_COLOURS, Picture, short_label

COLUMN = 135
ROW = 140
TINTS = {"f": "#f0d9cc", "m": "#d8deea", "": "#e4e0d7"}  # with dark letters in either theme
Unit = tuple[str, ...]  # a person, or a couple


def draw_tree(graph: Graph, person: str) -> Picture:
    family = _Family(graph)
    places = family.places(person)
    picture = Picture(entities=len(places), in_rows=True)
    for member, (x, y) in places.items():
        entity = graph.by_id[member]
        picture.nodes.append({
            "id": member, "shape": "box", "x": x, "y": y, "margin": 8, "fixed": True,
            "label": "\n".join(textwrap.wrap(short_label(entity.name), 13 if entity.name.isascii() else 7)),
            "title": " / ".join(entity.forms[:6]),
            "color": {"background": TINTS[entity.sex], "border": EDGE_COLOURS["parent"]},
            "borderWidth": 2 if member == person else 0,
        })  # fmt: skip
    ties = [tie for tie in family.ties if tie.source in places and tie.target in places]
    for tie in ties:
        if tie.type == "spouse":
            _line(picture, tie, [tie.source, tie.target])
    _descents(picture, family, places, ties)
    picture.relations = len(ties)
    return picture


def _descents(
    picture: Picture, family: "_Family", places: dict[str, tuple[float, float]], ties: list[Relation]
) -> None:
    """A line from between the parents to each child. Siblings with no parent shown hang from one bar."""
    levels: dict[Unit, int] = {}
    for child, (x, y) in places.items():
        own = sorted((t for t in ties if t.type == "parent" and t.target == child), key=lambda tie: tie.inferred)
        if own:
            parents = tuple(sorted(tie.source for tie in own))
            middle = fmean(places[parent][0] for parent in parents)
            bar = y - ROW / 2 + 8 * (levels.setdefault(parents, len(levels)) % 3 - 1)  # so that two bars never merge
            start = parents[0] if len(parents) == 1 else (middle, y - ROW)
            _line(picture, own[0], [start, (middle, bar), (x, bar), child])
            continue
        orphans = [t for t in ties if t.type == "sibling" and child in (t.source, t.target)]
        leftward = [(places[other][0], t) for t in orphans for other in (t.source, t.target) if places[other][0] < x]
        if leftward and not any(parent in places for parent in family.next["parent"][child]):
            left, tie = max(leftward, key=lambda pair: pair[0])
            bar = y - ROW / 3
            _line(picture, tie, [tie.source if tie.target == child else tie.target, (left, bar), (x, bar), child])


def _line(picture: Picture, tie: Relation, points: list[str | tuple[float, float]]) -> None:
    """Through people and corners. Every piece opens the tie's evidence."""
    stops = []
    for at, point in enumerate(points):
        stops.append(point if isinstance(point, str) else f"{tie.id}>corner {at}")
        if not isinstance(point, str):
            corner = {"x": point[0], "y": point[1], "shape": "dot", "size": 0.1, "borderWidth": 0, "fixed": True}
            picture.nodes.append({"id": stops[-1], **corner})
    for at in range(1, len(stops)):
        style = {"color": EDGE_COLOURS["parent"], "width": 2, "dashes": tie.inferred and [5, 6], "smooth": False}
        picture.edges.append({"id": f"{tie.id}>{at}", "from": stops[at - 1], "to": stops[at], **style})


class _Family:
    def __init__(self, graph: Graph) -> None:
        self.ties = [relation for relation in graph.relations if relation.type in FAMILY]
        self.next: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for tie in self.ties:
            self.next[tie.type][tie.target].append(tie.source)
            self.next["child" if tie.type == "parent" else tie.type][tie.source].append(tie.target)

    def reach(self, people: list[str], step: str) -> list[str]:
        return list(dict.fromkeys(other for person in people for other in self.next[step][person]))

    def places(self, person: str) -> dict[str, tuple[float, float]]:
        """From the grandparents down to the grandchildren, with aunts, uncles and cousins, and whom each married."""
        parents = self.reach([person], "parent")
        elders = [*parents, *self.reach(parents, "sibling")]
        peers = [person, *self.reach([person], "sibling"), *self.reach(elders, "child")]
        children = self.reach([*peers, *self.reach([person], "spouse")], "child")
        rows = {0: peers, -1: elders, -2: self.reach(parents, "parent"), 1: children, 2: self.reach(children, "child")}
        places: dict[str, tuple[float, float]] = {}
        for row, people in rows.items():
            self._place_row(self._units(people, places), row, places)
        return places

    def _units(self, people: list[str], placed: dict[str, tuple[float, float]]) -> list[Unit]:
        units: list[Unit] = []
        seen = set(placed)
        for person in people:
            if person not in seen:
                units.append((person, *[other for other in self.next["spouse"][person] if other not in seen][:1]))
                seen.update(units[-1])
        return units

    def _place_row(self, units: list[Unit], row: int, places: dict[str, tuple[float, float]]) -> None:
        """Each stands as near as it can to its family in the rows already placed."""
        wanted: dict[Unit, float] = {}
        for unit in units:
            near = [
                places[other][0]
                for other in self.reach(list(unit), "child" if row < 0 else "parent")
                if other in places
            ]
            wanted[unit] = fmean(near) if near and row else max(wanted.values(), default=0) + 1
        lefts = {}
        edge = float("-inf")
        for unit in sorted(units, key=wanted.__getitem__):
            lefts[unit] = max(wanted[unit] - (len(unit) - 1) * COLUMN / 2, edge)
            edge = lefts[unit] + len(unit) * COLUMN
        # Crowding pushed them all to the right, so those who hang from a parent are centred again.
        shift = fmean(lefts[u] + (len(u) - 1) * COLUMN / 2 - wanted[u] for u in units) if units and row > 0 else 0
        for unit, left in lefts.items():
            places |= {person: (left - shift + at * COLUMN, row * ROW) for at, person in enumerate(unit)}
