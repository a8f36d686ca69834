"""Turning "A is B's mother" into a fact, whoever says so."""

from dataclasses import replace

from ...base.book import Range
from ...base.facts import Origin, Statement
from ...base.kinship import FAR_ENDS, Kin


def tie_fact(origin: Origin, source: str, kind: Kin | str, target: str, span: Range, known_at: int) -> Statement:
    """`source` is `kind` to `target`, or does it to them."""
    relation_type = kind.type if isinstance(kind, Kin) else kind
    plain = Statement(source, relation_type, target, origin=origin, start=span[0], end=span[1], known_at=known_at)
    if not isinstance(kind, Kin):
        return plain
    if kind.place in FAR_ENDS:
        return replace(plain, source=target, target=source, role=kind.inverse().role, target_sex=kind.sex)
    return replace(plain, role=kind.role)
