"""One person's family tree: generations in rows, couples side by side."""

import textwrap
from collections import defaultdict
from math import dist, isclose
from statistics import fmean

from ...base.story_graph import FAMILY, Entity, Graph, Relation
from .network_picture import EDGE_COLOURS, Picture, short_label, tooltip

# Sizes are in pixels.
COLUMN = 135
ROW = 140
PARENTS_BAR = ROW / 2  # above the children
SIBLINGS_BAR = ROW * 0.4
BAR_SHIFTS = (-8, 0, 8)  # taken in turn, so that two bars never merge
CHOSEN_BORDER = 2
PERSON_NODE = {"shape": "box", "margin": 8, "fixed": True}
CORNER_NODE = {"shape": "dot", "size": 0.1, "borderWidth": 0, "fixed": True}
TREE_EDGE = {"color": EDGE_COLOURS["parent"], "width": 2, "smooth": False}
INFERRED_DASHES = [5, 6]
# The characters in one line of a box.
NARROW_LETTERS = 13
WIDE_LETTERS = 7
PHONE_NARROW_LETTERS = 10
PHONE_WIDE_LETTERS = 5
PHONE_LINES = 3  # or a box would touch the next
TINTS = {"f": "#f0d9cc", "m": "#d8deea", "": "#e4e0d7"}  # with dark letters in either theme
Unit = tuple[str, ...]  # a person, or a couple
Point = str | tuple[float, float]  # a person, or a corner


def draw_tree(graph: Graph, person: str) -> Picture:
    family = _TreeLayout(graph)
    places = family.places(person)
    picture = Picture(entities=len(places), in_rows=True, chosen=person)
    for member, (x, y) in places.items():
        picture.nodes.append(_box(graph.by_id[member], x, y, is_chosen=member == person))
    ties = [tie for tie in family.ties if tie.source in places and tie.target in places]
    for tie in ties:
        if tie.type == "spouse":
            _line(picture, tie, [tie.source, tie.target])
    _descents(picture, family, places, ties)
    picture.relations = len(ties)
    return picture


def _box(entity: Entity, x: float, y: float, is_chosen: bool) -> dict[str, object]:
    width = NARROW_LETTERS if entity.name.isascii() else WIDE_LETTERS
    phone_width = PHONE_NARROW_LETTERS if entity.name.isascii() else PHONE_WIDE_LETTERS
    return {
        "id": entity.id,
        **PERSON_NODE,
        "x": x,
        "y": y,
        "label": "\n".join(textwrap.wrap(short_label(entity.name), width)),
        "phone_label": textwrap.fill(entity.name, phone_width, max_lines=PHONE_LINES, placeholder="…"),
        "title": tooltip(entity),
        "color": {"background": TINTS[entity.sex], "border": EDGE_COLOURS["parent"]},
        "borderWidth": CHOSEN_BORDER if is_chosen else 0,
    }


def _descents(
    picture: Picture, family: "_TreeLayout", places: dict[str, tuple[float, float]], ties: list[Relation]
) -> None:
    """A line from the parents to each child. Siblings with no parent shown hang from one bar."""
    levels: dict[Unit, int] = {}
    for child, (x, y) in places.items():
        own = sorted((t for t in ties if t.type == "parent" and t.target == child), key=lambda tie: tie.inferred)
        if own:
            parents = tuple(sorted(tie.source for tie in own))
            level = levels.setdefault(parents, len(levels))
            bar = y - PARENTS_BAR + BAR_SHIFTS[level % len(BAR_SHIFTS)]
            for tie, start in _stems(own, family, places):
                above = places[start][0] if isinstance(start, str) else start[0]
                _line(picture, tie, [start, (above, bar), (x, bar), child])
            continue
        orphans = [t for t in ties if t.type == "sibling" and child in (t.source, t.target)]
        leftward = [(places[other][0], t) for t in orphans for other in (t.source, t.target) if places[other][0] < x]
        if leftward and not any(parent in places for parent in family.next["parent"][child]):
            left, tie = max(leftward, key=lambda pair: pair[0])
            bar = y - SIBLINGS_BAR
            sibling = tie.source if tie.target == child else tie.target
            _line(picture, tie, [sibling, (left, bar), (x, bar), child])


def _stems(
    own: list[Relation], family: "_TreeLayout", places: dict[str, tuple[float, float]]
) -> list[tuple[Relation, Point]]:
    """Where the lines to one child start: on the line between a couple, and otherwise at the parent."""
    stems: list[tuple[Relation, Point]] = []
    waiting = {tie.source: tie for tie in own}
    while waiting:
        parent = next(iter(waiting))
        tie = waiting.pop(parent)
        x, y = places[parent]
        spouses = (other for other in family.next["spouse"][parent] if other in waiting)
        beside = next((other for other in spouses if isclose(dist(places[other], (x, y)), COLUMN)), None)
        if beside:
            del waiting[beside]
        stems.append((tie, ((x + places[beside][0]) / 2, y) if beside else parent))
    return stems


def _line(picture: Picture, tie: Relation, points: list[Point]) -> None:
    """Through people and corners. Every piece opens the tie's evidence."""
    stops = []
    for at, point in enumerate(points):
        if isinstance(point, str):
            stops.append(point)
        else:
            x, y = point
            stops.append(f"{tie.id}>corner {at}")
            picture.nodes.append({"id": stops[-1], "x": x, "y": y, **CORNER_NODE})
    style = {**TREE_EDGE, "dashes": INFERRED_DASHES if tie.inferred else False}
    for at in range(1, len(stops)):
        picture.edges.append({"id": f"{tie.id}>{at}", "from": stops[at - 1], "to": stops[at], **style})


class _TreeLayout:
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
                spouses = [other for other in self.next["spouse"][person] if other not in seen]
                units.append((person, *spouses[:1]))
                seen.update(units[-1])
        return units

    def _place_row(self, units: list[Unit], row: int, places: dict[str, tuple[float, float]]) -> None:
        """Each stands as near as it can to its family in the rows already placed."""
        wanted: dict[Unit, float] = {}
        for unit in units:
            kin = self.reach(list(unit), "child" if row < 0 else "parent")
            near = [places[other][0] for other in kin if other in places]
            wanted[unit] = fmean(near) if near and row else max(wanted.values(), default=0) + 1
        lefts = {}
        edge = float("-inf")
        for unit in sorted(units, key=wanted.__getitem__):
            lefts[unit] = max(wanted[unit] - (len(unit) - 1) * COLUMN / 2, edge)
            edge = lefts[unit] + len(unit) * COLUMN
        # Crowding pushed them all to the right, so those who hang from a parent are centred again.
        pushed = [lefts[unit] + (len(unit) - 1) * COLUMN / 2 - wanted[unit] for unit in units]
        shift = fmean(pushed) if pushed and row > 0 else 0
        for unit, left in lefts.items():
            places |= {person: (left - shift + at * COLUMN, row * ROW) for at, person in enumerate(unit)}
