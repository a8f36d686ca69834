"""What the rules found in a window, to tell the model."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from ...base.book import Range
from ...base.facts import Fact, References, Sighting, Statement
from ...base.story_graph import FIXED_RELATIONS
from ..fold.rule_groups import firm_groups

PEOPLE = 30
FORMS_EACH = 4
RELATION_TYPES = 8
VAGUE = 0.5  # the weight of a form such as "the man"


def hints_for(window: Range, by_rule: Sequence[Fact]) -> tuple[str, str]:
    """The names, and the relation types in use."""
    return _names(window, by_rule), _relation_types(window, by_rule)


def _names(window: Range, by_rule: Sequence[Fact]) -> str:
    """Two names are given as one only if that is no guess, and the book has shown it by the window's end."""
    start, end = window
    groups = firm_groups(fact for fact in by_rule if fact.known_at <= end)
    main_form = {form: group[0] for form, group in groups.items()}
    people: dict[str, Counter[str]] = {}
    for fact in by_rule:
        if isinstance(fact, References) or (isinstance(fact, Sighting) and fact.weight > VAGUE):
            count = bisect_left(fact.mentions, end - len(fact.form) + 1) - bisect_left(fact.mentions, start)
            if count:
                people.setdefault(main_form.get(fact.form, fact.form), Counter())[fact.form] = count
    ranked = sorted(people.values(), key=lambda forms: -forms.total())[:PEOPLE]
    return "; ".join(" = ".join(form for form, _ in forms.most_common(FORMS_EACH)) for forms in ranked)


def _relation_types(window: Range, by_rule: Sequence[Fact]) -> str:
    read = [fact for fact in by_rule if isinstance(fact, Statement) and fact.known_at <= window[1]]
    verbs = Counter(fact.type for fact in read if fact.type not in FIXED_RELATIONS)
    return ", ".join(verb for verb, _ in verbs.most_common(RELATION_TYPES))
