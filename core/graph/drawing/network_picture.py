"""A graph as a pyvis network."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from math import log1p
from pathlib import Path
from typing import Any

from ...base.book import Range
from ...base.story_graph import ENTITY_TYPES, FAMILY, MEETINGS, MUTUAL_RELATIONS, Entity, Graph, Relation
from .. import walks
from .node_layout import ASPECT, SPACING, Positions, layout
from .node_selection import Selection, select

PALETTE = ("#c2704e", "#5b8c7b", "#6f86b3", "#c4a04a", "#9a76a8", "#5d9fb0", "#b56c86", "#8a9455")
TYPE_COLOURS = dict(zip(ENTITY_TYPES, PALETTE, strict=False))
EDGE_COLOURS = {**dict.fromkeys((*FAMILY, "relative", "lover"), "#c2704e"), "enemy": "#b5485d", "same_as": "#9a76a8"}
PLAIN_EDGE = "#7f93a8"
FAINT = "#a39c90"
LONGEST_LABEL = 22
LONGEST_PASSAGE_LABEL = 8
NAMES_IN_A_TOOLTIP = 6
PASSAGES_EACH = 2
PASSAGES_IN_FOCUS = 10
# Sizes are in pixels.
SMALLEST_NODE = 9
NODE_GROWTH = 23  # added for the most important
CHOSEN_BORDER = 4
FAN_STEP = 0.36  # in roundness, between two edges of one pair
ARROW = {"to": {"enabled": True, "scaleFactor": 0.6}}
PASSAGE_NODE = {"shape": "square", "color": FAINT, "size": 6}
PASSAGE_EDGE = {"color": FAINT, "dashes": [2, 4], "arrows": "", "smooth": False}


@dataclass(frozen=True)
class EdgeStyle:
    opacity: float
    thinnest: float
    thickest: float
    growth: float = 0  # with the logarithm of the weight

    def width(self, weight: float) -> float:
        return min(self.thickest, self.thinnest + self.growth * log1p(weight))


MEETING_EDGE = EdgeStyle(opacity=0.5, thinnest=0.6, thickest=4, growth=0.7)
TIE_EDGE = EdgeStyle(opacity=0.95, thinnest=2, thickest=2)


@dataclass
class Picture:
    nodes: list[dict[str, Any]] = field(default_factory=list)
    edges: list[dict[str, Any]] = field(default_factory=list)
    legend: dict[str, str] = field(default_factory=dict)
    entities: int = 0
    relations: int = 0
    in_rows: bool = False  # so it is a tree, which is fitted to a phone in its own way
    chosen: str = ""  # whom a tree too large for its frame keeps in sight


@dataclass(frozen=True)
class DrawnBook:
    """`graph` is drawn where `frame`, a later state of it, would put its nodes, so that they stay still as it grows."""

    graph: Graph
    frame: Graph
    sentence: Callable[[int, int], tuple[Range, str]]
    title: str = ""


@cache
def network_script() -> str:
    """Defines `vis`, from the copy that pyvis ships, and `drawNetwork`. pyvis's own templates load from the web."""
    spec = find_spec("pyvis")
    assert spec and spec.origin
    bundle = (Path(spec.origin).parent / "lib/vis-9.1.2/vis-network.min.js").read_text("utf-8")
    bundle = bundle.split("//# sourceMappingURL")[0]
    # The bundle expects to be loaded as a CommonJS module.
    wrapped = f"const vis = {{}};\n(function (module, exports) {{\n{bundle}\n}})({{ exports: vis }}, vis);\n"
    return wrapped + Path(__file__).with_name("network.js").read_text("utf-8")


def draw(
    subjects: Sequence[DrawnBook], selection: Selection, by_community: bool, label: Callable[[str], str] = str
) -> Picture:
    from pyvis.network import Network

    net = Network(directed=True)
    picture = Picture()
    left = 0.0
    for subject in subjects:
        graph = subject.graph
        entities, relations = select(graph, selection)
        spots = _passages(subject, entities, selection) if selection.passages else {}
        places = _places(subject, selection, entities, relations, spots)
        if len(subjects) > 1:  # each is stood upright, so that they fit side by side
            places = {node: (y, x / ASPECT) for node, (x, y) in places.items()}
        shift = left - min((x for x, _ in places.values()), default=0)
        left = shift + max((x for x, _ in places.values()), default=0) + 2 * SPACING
        if len(subjects) > 1:
            above = min((y for _, y in places.values()), default=0) - SPACING / 2
            net.add_node(graph.book, short_label(subject.title) or "?", "text", x=shift, y=above)
        colours = _colours(graph, entities, by_community, label, picture.legend)
        top = max((entity.importance for entity in entities), default=1) or 1
        for entity in entities:
            x, y = places[entity.id]
            size = SMALLEST_NODE + NODE_GROWTH * (entity.importance / top) ** 0.5
            border = CHOSEN_BORDER if entity.id in (selection.focus, selection.path_to) else 0
            net.add_node(
                entity.id,
                short_label(entity.name),
                "dot",
                colours[entity.id],
                size=size,
                x=x + shift,
                y=y,
                borderWidth=border,
                title=tooltip(entity),
            )
        for spot, (text, members) in spots.items():
            x, y = places[spot]
            net.add_node(spot, f"{text[:LONGEST_PASSAGE_LABEL]}…", **PASSAGE_NODE, x=x + shift, y=y, title=text)
            for member in members:
                net.add_edge(spot, member, id=f"{spot}>{member}", **PASSAGE_EDGE)
        _add_edges(net, relations, label)
        picture.entities += len(entities)
        picture.relations += len(relations)
    picture.nodes = net.nodes
    picture.edges = net.edges
    return picture


def short_label(text: str) -> str:
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"


def tooltip(entity: Entity) -> str:
    return " / ".join(entity.marked_forms[:NAMES_IN_A_TOOLTIP])


def _passage_count(entity: Entity, focus: str) -> int:
    if not focus:
        return PASSAGES_EACH
    return PASSAGES_IN_FOCUS if entity.id == focus else 0


def _passages(subject: DrawnBook, entities: list[Entity], selection: Selection) -> dict[str, tuple[str, list[str]]]:
    """The first sentences that name each entity, and more of them for the one in focus."""
    found: dict[Range, str] = {}
    for entity in entities:
        for span in entity.spans[: _passage_count(entity, selection.focus)]:
            found.update([subject.sentence(*span)])
    passages = {}
    for (start, end), text in found.items():
        named = [entity.id for entity in entities if any(start <= at < end for at, _ in entity.spans)]
        passages[f"passage:{subject.graph.book}:{start}:{end}"] = (text, named)
    return passages


def _places(
    subject: DrawnBook,
    selection: Selection,
    entities: list[Entity],
    relations: list[Relation],
    spots: dict[str, tuple[str, list[str]]],
) -> Positions:
    framed, ties = select(subject.frame, selection)
    nodes = dict.fromkeys(entity.id for entity in framed)
    places = layout(tuple(nodes), tuple((tie.source, tie.target) for tie in ties))
    newcomers = [entity.id for entity in entities if entity.id not in nodes]
    if not spots and len(newcomers) <= len(entities) / 2:
        # Someone who matters only early on borrows the place of someone who has not arrived yet.
        shown = {entity.id for entity in entities}
        vacant = [places[node] for node in nodes if node not in shown]
        if len(vacant) >= len(newcomers):
            return places | dict(zip(newcomers, vacant, strict=False))
    edges = [(relation.source, relation.target) for relation in relations]
    edges += [(spot, member) for spot, (_, members) in spots.items() for member in members]
    return layout((*(entity.id for entity in entities), *spots), tuple(edges))


def _colours(
    graph: Graph, entities: list[Entity], by_community: bool, label: Callable[[str], str], legend: dict[str, str]
) -> dict[str, str]:
    if not by_community:
        legend |= {label(entity.type): TYPE_COLOURS[entity.type] for entity in entities}
        return {entity.id: TYPE_COLOURS[entity.type] for entity in entities}
    ids = {entity.id for entity in entities}
    among = tuple(relation for relation in graph.relations if {relation.source, relation.target} <= ids)
    shown = Graph(graph.book, tuple(entities), among)
    colours: dict[str, str] = {}
    for group in walks.communities(shown):
        colour = PALETTE[len(legend) % len(PALETTE)] if len(group) > 1 else FAINT
        colours |= dict.fromkeys(group, colour)
        if len(group) > 1:
            legend[f"{graph.by_id[group[0]].name} +{len(group) - 1}"] = colour
    return colours


def line_word(relation: Relation) -> str:
    """A role, where the line points from the one who is that. Otherwise what the two are together."""
    return relation.role if relation.type in ("parent", "relative") and relation.role else relation.type


def _add_edges(net: Any, relations: list[Relation], label: Callable[[str], str]) -> None:
    totals = Counter(frozenset((r.source, r.target)) for r in relations)
    drawn: Counter[frozenset[str]] = Counter()
    for relation in relations:
        pair = frozenset((relation.source, relation.target))
        meeting = relation.type in MEETINGS
        style = MEETING_EDGE if meeting else TIE_EDGE
        colour = FAINT if meeting else EDGE_COLOURS.get(relation.type, PLAIN_EDGE)
        word = line_word(relation)
        # Edges between one pair fan out, whichever way each points.
        from_middle = drawn[pair] - (totals[pair] - 1) / 2
        direction = 1 if relation.source < relation.target else -1
        bend = from_middle * FAN_STEP * direction
        drawn[pair] += 1
        net.add_edge(
            relation.source,
            relation.target,
            id=relation.id,
            label="" if meeting else short_label(label(word)),
            title=f"{label(word)} ×{relation.weight}",
            color={"color": colour, "opacity": style.opacity},
            width=style.width(relation.weight),
            dashes=relation.inferred and not meeting,
            arrows="" if word in MUTUAL_RELATIONS else ARROW,
            smooth={"enabled": bool(bend), "type": "curvedCW" if bend > 0 else "curvedCCW", "roundness": abs(bend)},
        )


def script_json(value: object) -> str:
    """JSON that cannot end the <script> that holds it."""
    return json.dumps(value, ensure_ascii=False).translate(
        {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&\u2028\u2029"}
    )
