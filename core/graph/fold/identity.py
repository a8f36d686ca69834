"""Which written forms are one entity. The user outranks the model, and the model the rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from ...base.facts import Alias, Fact, Merge, Sighting, Split, Statement
from ...base.story_graph import FAMILY
from .rule_groups import aliases_by_rule, firm_groups

GROUPING = Sighting | Alias | Statement | Merge | Split
CLEAR_MAJORITY = 0.7  # of the votes for a name that the model gave to several people
Listing = dict[str, set[str]]  # each name that the model listed in one window, with all its forms there


def group_forms(facts: Sequence[Fact], guessing: bool = True) -> list[list[str]]:
    """Without `guessing`, the joins that the rules only infer are left out."""
    facts = [fact for fact in facts if isinstance(fact, GROUPING)]
    if not guessing:
        facts = [fact for fact in facts if not (isinstance(fact, Alias) and fact.inferred)]
    sightings = [fact for fact in facts if isinstance(fact, Sighting)]
    groups = {sighting.form: [sighting.form] for sighting in sightings}
    votes = Counter((fact.form, fact.other) for fact in facts if isinstance(fact, Alias) and fact.origin == "model")
    apart = listed_apart(facts)

    def join(a: str, b: str, support: int | None = None) -> None:
        if a not in groups or b not in groups or groups[a] is groups[b]:
            return
        against = {window for x in groups[a] for y in groups[b] for window in apart.get((x, y), ())}
        if support is None or len(against) < support:
            merged = groups[a] + groups[b]
            groups.update(dict.fromkeys(merged, merged))

    claims: dict[str, set[str]] = defaultdict(set)
    for alias, name in votes:
        claims[alias].add(name)
    # "Mother" or a shared surname is given to several people, and must not be what joins them.
    named = {sighting.form for sighting in sightings if sighting.origin == "quick" and sighting.weight == 1}
    shared = {
        alias
        for alias, names in claims.items()
        for a, b in combinations(names, 2)
        if (a, b) in apart or not (alias in named or a in b or b in a or (alias in a and alias in b))
    }
    for (alias, name), count in votes.most_common():
        if alias not in shared:
            join(alias, name, count + votes[name, alias])
    for alias in sorted(shared):
        counts = Counter({name: votes[alias, name] for name in sorted(claims[alias])})
        name, count = counts.most_common(1)[0]
        if count >= counts.total() * CLEAR_MAJORITY:
            join(alias, name, count)
    # The rules come after the model, so that one listing apart cuts any edge that would join its two groups.
    for edge in aliases_by_rule(facts):
        join(edge.form, edge.other, 1)
    for fact in facts:
        match fact:
            case Merge(form, other):
                join(form, other)
            case Split(form) if form in groups:
                groups[form].remove(form)
                groups[form] = [form]
    return list({id(group): group for group in groups.values()}.values())


def listed_apart(facts: Sequence[Fact]) -> dict[tuple[str, str], set[int]]:
    """For two names, the points at which they were held to be different people.

    Those are the windows in which the model listed both, and the sentences that make one the other's family.
    """
    listings = _listings(facts)
    if not listings:
        return {}
    pairs = [(a, b, window) for window, listing in listings.items() for a, b in combinations(listing, 2)]
    apart: dict[tuple[str, str], set[int]] = defaultdict(set)
    for a, b, point in (*pairs, *_family_pairs(facts, listings)):
        apart[a, b].add(point)
        apart[b, a].add(point)
    return dict(apart)


def _listings(facts: Sequence[Fact]) -> dict[int, Listing]:
    """By the end of the window."""
    listings: dict[int, Listing] = defaultdict(dict)
    for fact in facts:
        if isinstance(fact, Sighting) and fact.origin == "model" and fact.formal:
            listings[fact.known_at][fact.form] = {fact.form}
    for fact in facts:
        if isinstance(fact, Alias) and fact.origin == "model" and fact.other in listings.get(fact.known_at, ()):
            listings[fact.known_at][fact.other].add(fact.form)
    return dict(listings)


def _family_pairs(facts: Sequence[Fact], listings: dict[int, Listing]) -> Iterator[tuple[str, str, int]]:
    """A sentence speaks for each name of its two people, but not for a name that the model gave to someone else."""
    groups = firm_groups(facts, _told_apart(firm_groups(facts), listings))
    for fact in facts:
        if isinstance(fact, Statement) and fact.origin == "quick" and fact.type in FAMILY:
            sources = groups.get(fact.source, [fact.source])
            targets = groups.get(fact.target, [fact.target])
            if fact.target in sources:  # a false merge, of which only these two names are known to differ
                yield fact.source, fact.target, fact.known_at
            else:
                yield from ((a, b, fact.known_at) for a, b in product(sources, targets))


def _told_apart(groups: dict[str, list[str]], listings: dict[int, Listing]) -> set[tuple[str, str]]:
    """The pairs of forms within a group that some window gave to different people."""
    pairs: set[tuple[str, str]] = set()
    for listing in listings.values():
        bearers: dict[str, set[str]] = defaultdict(set)
        for name, forms in listing.items():
            for form in forms:
                bearers[form].add(name)
        for form, names in bearers.items():
            others = (other for other in groups.get(form, ()) if other in bearers)
            pairs.update((form, other) for other in others if names.isdisjoint(bearers[other]))
    return pairs
