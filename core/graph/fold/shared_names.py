"""One written form with several bearers: 私 is one person in part one, and another in part three."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...base.facts import Fact

POSITIONED = ("relation", "clue", "speech", "alias", "maybe same")


def with_bearers(facts: list[Fact], text: str) -> list[Fact]:
    """The facts, each about the bearer that its place in the book means."""
    facts = _model_facts_placed(facts, text)
    for assignment in [fact for fact in facts if fact.kind == "assign"]:
        facts = _assigned(facts, assignment)
    return facts


def _model_facts_placed(facts: list[Fact], text: str) -> list[Fact]:
    """A model gives only the written form, so it means the bearer whom the rules found nearest."""
    bearers: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        if fact.kind == "entity" and fact.origin == "quick":
            bearers[text[fact.start : fact.end]].append(fact)
    shared = {form: found for form, found in bearers.items() if len(found) > 1}

    def meant(form: str, position: int) -> str:
        return min(shared[form], key=lambda f: _distance(f.mentions, position)).subject if form in shared else form

    return [
        replace(fact, subject=meant(fact.subject, fact.start), object=meant(fact.object, fact.start))
        if fact.origin == "model" and (fact.subject in shared or fact.object in shared)
        else fact
        for fact in facts
    ]


def _distance(starts: Sequence[int], position: int) -> int:
    at = bisect_left(starts, position)
    return min(abs(start - position) for start in starts[max(at - 1, 0) : at + 1])


def assigned_form(assignment: Fact) -> str:
    return f"{assignment.subject} ({assignment.value})"


def _assigned(facts: list[Fact], assignment: Fact) -> list[Fact]:
    """Within a range, a form leaves its entity. It joins the assignment's object, or becomes someone new."""
    form = assignment.subject
    start = assignment.start
    end = assignment.end
    key = assigned_form(assignment)
    result = []
    for fact in facts:
        if fact.subject == form and fact.mentions:
            inside = tuple(at for at in fact.mentions if start <= at < end)
            outside = tuple(at for at in fact.mentions if not start <= at < end)
            result += [_mentioned(fact, name, own) for name, own in ((form, outside), (key, inside)) if own]
        elif fact.kind in POSITIONED and fact.origin != "user" and start <= fact.start < end:
            subject, target = (key if name == form else name for name in (fact.subject, fact.object))
            moves = form in (fact.subject, fact.object) and fact.kind != "alias"
            result.append(replace(fact, subject=subject, object=target) if moves else fact)
        else:
            result.append(fact)
    return [*result, Fact("merge", "user", key, object=assignment.object, known_at=assignment.known_at)]


def _mentioned(fact: Fact, name: str, starts: tuple[int, ...]) -> Fact:
    end = starts[0] + fact.end - fact.start
    return replace(
        fact,
        subject=name,
        mentions=starts,
        start=starts[0],
        end=end,
        known_at=end,
        formal=fact.formal and name == fact.subject,
    )
