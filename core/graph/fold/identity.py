"""Which written forms are one entity. The user outranks the model, and the model the rules."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product

from ...base.facts import Alias, Fact, Merge, Sighting, Split, Statement
from ...base.story_graph import FAMILY

GROUPING = Sighting | Alias | Statement | Merge | Split
CLEAR_MAJORITY = 0.7  # of the votes for a name that the model gave to several people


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
    for family in _groups_by_rule(facts):
        for at, form in enumerate(family):
            for earlier in family[:at]:
                join(form, earlier, 1)
    for alias in sorted(shared):
        counts = Counter({name: votes[alias, name] for name in sorted(claims[alias])})
        name, count = counts.most_common(1)[0]
        if count >= counts.total() * CLEAR_MAJORITY:
            join(alias, name, count)
    for fact in facts:
        match fact:
            case Merge(form, other):
                join(form, other)
            case Split(form) if form in groups:
                groups[form].remove(form)
                groups[form] = [form]
    return list({id(group): group for group in groups.values()}.values())


def _groups_by_rule(facts: Sequence[Fact]) -> list[list[str]]:
    families: dict[str, list[str]] = {}
    for fact in facts:
        if isinstance(fact, Alias) and fact.origin == "quick":
            families.setdefault(fact.other, [fact.other]).append(fact.form)
    return list(families.values())


def listed_apart(facts: Sequence[Fact]) -> dict[tuple[str, str], set[int]]:
    """For two names, the points at which they were held to be different people.

    Those are the windows in which the model listed both, and the sentences that make one the other's family.
    """
    windows: dict[int, list[str]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, Sighting) and fact.origin == "model" and fact.formal:
            windows[fact.known_at].append(fact.form)
    apart: dict[tuple[str, str], set[int]] = defaultdict(set)
    pairs = [(a, b, window) for window, names in windows.items() for a, b in combinations(names, 2)]
    forms = {family[0]: family for family in _groups_by_rule(facts)}
    for fact in facts:
        if windows and isinstance(fact, Statement) and fact.origin == "quick" and fact.type in FAMILY:
            sides = (forms.get(end, [end]) for end in (fact.source, fact.target))
            pairs += [(a, b, fact.known_at) for a, b in product(*sides)]
    for a, b, point in pairs:
        apart[a, b].add(point)
        apart[b, a].add(point)
    return dict(apart)
