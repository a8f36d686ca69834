"""Turning "A is B's mother" into a fact, whoever says so."""

from ...base.book import Range
from ...base.facts import Fact, Origin
from ...base.kinship import FAR_ENDS, Kin


def tie_fact(origin: Origin, source: str, kind: Kin | str, target: str, span: Range, known_at: int) -> Fact:
    """`source` is `kind` to `target`, or does it to them."""
    if not isinstance(kind, Kin):
        return Fact("relation", origin, source, kind, target, *span, known_at)
    if kind.place in FAR_ENDS:
        return Fact(
            "relation", origin, target, kind.type, source, *span, known_at, role=kind.inverse().role, sex=kind.sex
        )
    return Fact("relation", origin, source, kind.type, target, *span, known_at, role=kind.role)
