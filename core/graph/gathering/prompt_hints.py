"""What the rules found in a window, to tell the model.

Replies stored by format 1 are found through this function, so for the same facts it must give the same words.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from ...base.book import Range
from ...base.facts import Fact
from ...base.story_graph import FIXED_RELATIONS

HINTS = 30


def hints_for(window: Range, quick: Sequence[Fact]) -> tuple[str, str]:
    """The names, and the relation types in use."""
    start, end = window
    hub = {fact.subject: fact.object for fact in quick if fact.kind == "alias"}
    people: dict[str, Counter[str]] = {}
    for fact in quick:
        if fact.weight > 0.5 and (
            count := bisect_left(fact.mentions, end - len(fact.subject) + 1) - bisect_left(fact.mentions, start)
        ):
            people.setdefault(hub.get(fact.subject, fact.subject), Counter())[fact.subject] = count
    ranked = sorted(people.values(), key=lambda forms: -forms.total())[:HINTS]
    known = "; ".join(" = ".join(form for form, _ in forms.most_common(4)) for forms in ranked)
    verbs = Counter(
        f.value for f in quick if f.kind == "relation" and f.known_at <= end and f.value not in FIXED_RELATIONS
    )
    in_use = ", ".join(verb for verb, _ in verbs.most_common(8))
    return known, f" (in use: {in_use})" if in_use else ""
