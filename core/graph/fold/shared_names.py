"""One written form with several bearers: 私 is one person in part one, and another in part three."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...base.facts import (
    Alias,
    Assign,
    Fact,
    FamilyClue,
    Merge,
    PossibleAlias,
    References,
    Sighting,
    Statement,
    Utterance,
    with_forms,
)


def with_bearers(facts: list[Fact], text: str) -> list[Fact]:
    """The facts, each about the bearer that its place in the book means."""
    facts = _model_facts_placed(facts, text)
    for assignment in [fact for fact in facts if isinstance(fact, Assign)]:
        facts = [part for fact in facts for part in _assigned(fact, assignment)]
        # In its turn, so that a later split can end it.
        joining = Merge(assignment.new_form, assignment.other, origin="user", known_at=assignment.known_at)
        facts.insert(next(at for at, fact in enumerate(facts) if fact is assignment), joining)
    return facts


def _model_facts_placed(facts: list[Fact], text: str) -> list[Fact]:
    """A model gives only the written form, so it means the bearer whom the rules found nearest."""
    bearers: dict[str, list[Sighting]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, Sighting) and fact.origin == "quick":
            bearers[text[fact.start : fact.end]].append(fact)
    shared = {form: found for form, found in bearers.items() if len(found) > 1}

    def meant_at(position: int, form: str) -> str:
        if form not in shared:
            return form
        return min(shared[form], key=lambda bearer: _distance(bearer.mentions, position)).form

    def placed(fact: Fact) -> Fact:
        if fact.origin == "model" and isinstance(fact, Sighting | Alias | Statement | Utterance):
            return with_forms(fact, partial(meant_at, fact.start))
        return fact

    return list(map(placed, facts)) if shared else facts


def _distance(starts: Sequence[int], position: int) -> int:
    at = bisect_left(starts, position)
    return min(abs(start - position) for start in starts[max(at - 1, 0) : at + 1])


def _assigned(fact: Fact, assignment: Assign) -> Iterator[Fact]:
    """Within the stretch, the form leaves its entity. A fact about mentions on both sides becomes two."""
    stretch = range(assignment.start, assignment.end)
    match fact:
        case Sighting() | References() if fact.form == assignment.form and fact.mentions:
            if outside := tuple(at for at in fact.mentions if at not in stretch):
                yield _only_at(outside, fact, fact.form)
            if inside := tuple(at for at in fact.mentions if at in stretch):
                yield _only_at(inside, fact, assignment.new_form)
        case Statement() | FamilyClue() | Utterance() | PossibleAlias() if (
            fact.origin != "user" and fact.start in stretch
        ):
            yield with_forms(fact, lambda form: assignment.new_form if form == assignment.form else form)
        case _:
            yield fact


def _only_at(mentions: tuple[int, ...], fact: Sighting | References, form: str) -> Fact:
    if isinstance(fact, References):
        return replace(fact, form=form, mentions=mentions)
    end = mentions[0] + fact.end - fact.start
    formal = fact.formal and form == fact.form
    return replace(fact, form=form, mentions=mentions, start=mentions[0], end=end, known_at=end, formal=formal)
