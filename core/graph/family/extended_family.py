"""Grandparents, aunts, uncles, cousins and in-laws, from the close ties."""

from collections import defaultdict
from collections.abc import Sequence

from ...base.book import Range
from ...base.kinship import PLACES
from ...base.story_graph import FAMILY, Relation

# What someone is to a person, if they are reached from them by these steps.
PATHS = {
    ("parent", "parent"): "grandparent",
    ("parent", "sibling"): "aunt or uncle",
    ("spouse", "parent"): "parent-in-law",
    ("spouse", "sibling"): "sibling-in-law",
    ("parent", "sibling", "spouse"): "aunt or uncle",
    ("parent", "sibling", "child"): "cousin",
}


def wider_family(close: Sequence[Relation], relations: Sequence[Relation]) -> list[Relation]:
    """Each cites one sentence for each step. Two who are family in `relations` get no second tie."""
    steps: dict[tuple[str, str], list[tuple[str, Range]]] = defaultdict(list)
    for tie in (r for r in close if not r.role.startswith("step")):
        steps[tie.target, tie.type].append((tie.source, tie.spans[0]))
        steps[tie.source, PLACES[tie.type].inverse].append((tie.target, tie.spans[0]))
    known = {frozenset((r.source, r.target)) for r in relations if r.type in (*FAMILY, "relative")}
    found = []
    for path, place in PATHS.items():
        for person in dict.fromkeys(person for person, _ in list(steps)):
            reached: list[tuple[str, tuple[Range, ...]]] = [(person, ())]
            for step in path:
                reached = [(other, (*spans, span)) for here, spans in reached for other, span in steps[here, step]]
            for other, spans in reached:
                if other != person and frozenset((person, other)) not in known:
                    known.add(frozenset((person, other)))
                    reasons = tuple(dict.fromkeys(spans))
                    found.append(Relation(other, person, "relative", "quick", reasons, inferred=True, role=place))
    return found
