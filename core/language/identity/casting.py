"""From the joiner's decisions to a Doc's figures, its joins of names, and what it offers the reader."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from ..doc import Doc, Figure, NameJoin, Sameness
from .name_groups import Groups, N
from .name_joiner import NameJoiner


def cast_people(
    doc: Doc[Any],
    names: Sequence[N],
    joiner: NameJoiner[N],
    figure_of: Callable[[Sequence[N]], Figure],
    kept_apart: Collection[str] = (),
) -> None:
    """A kind of join that is `kept_apart` leaves two figures, which only the graph makes one."""
    groups = Groups(names)
    joins = [join for join in joiner.joins if join.kind not in kept_apart]
    for join in joins:
        groups.join(join.name, join.other)
    figures: dict[N, Figure] = {}
    for group in groups.of(names):
        figures |= dict.fromkeys(group.names, figure_of(group.names))
    for name, figure in figures.items():
        for use in name.uses:
            use.figure = figure
    doc.names = [name.uses for name in names]
    doc.name_joins = [
        NameJoin(join.name.uses, join.other.uses, join.span, join.known_at, join.is_guess) for join in joins
    ]
    for decision in (*joiner.joins, *joiner.offers):
        if figures[decision.name] is not figures[decision.other]:
            pair = figures[decision.name], figures[decision.other]
            sure = decision in joiner.joins
            doc.same.append(Sameness(*pair, decision.span, decision.known_at, sure, decision.odds))
