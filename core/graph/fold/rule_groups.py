"""The groups that the rules' aliases make. Each alias is one edge of a tree, and any edge may be cut."""

from collections.abc import Container, Iterable
from itertools import product

from ...base.facts import Alias, Fact


def aliases_by_rule(facts: Iterable[Fact]) -> list[Alias]:
    """Guesses come last, so that of the edges between two people it is a guess that is cut."""
    aliases = [fact for fact in facts if isinstance(fact, Alias) and fact.origin == "quick"]
    return sorted(aliases, key=lambda alias: alias.inferred)


def firm_groups(facts: Iterable[Fact], apart: Container[tuple[str, str]] = ()) -> dict[str, list[str]]:
    """For each form that has an alias, all that it is connected to without a guess. No group holds a pair `apart`."""
    groups: dict[str, list[str]] = {}
    for alias in aliases_by_rule(facts):
        if alias.inferred:
            break
        first = groups.get(alias.other, [alias.other])
        second = groups.get(alias.form, [alias.form])
        if alias.form not in first and not any(pair in apart for pair in product(first, second)):
            merged = first + second
            groups.update(dict.fromkeys(merged, merged))
    return groups
