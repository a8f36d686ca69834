"""“Check the cast”: the questions whose answers would change the graph most."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from ..base.book import Range
from ..base.digests import digest
from ..base.story_graph import Entity, Relation
from ..graph.gathering.corrections import Corrections
from .pair_likelihood import open_pairs
from .view import View

ROUND = 10  # questions, after which the reader is offered a rest
WORTH_ASKING = 0.05  # the likelihood below which two whom the rules did not offer are left alone
GUESS_IS_WRONG = 0.2
TIE_IS_RIGHT = 0.3  # for the likeliest of the doubtful ties
NEXT_TIE = 0.85  # of the likelihood of the one before
TIE_STAKE = 0.15  # a tie moves no mention, so it changes less than a merge does
ID_LENGTH = 6


@dataclass(frozen=True)
class Side:
    """One of the two names in a question."""

    entity: Entity
    forms: tuple[str, ...]  # the one to show first

    @property
    def mentions(self) -> list[Range]:
        return sorted(span for form in self.forms for span in self.entity.uses.get(form, ())) or [*self.entity.spans]


@dataclass(frozen=True)
class CastQuestion:
    """Are the two one person? Or, with `tie`, is the first that to the second?"""

    first: Side
    second: Side
    worth: float
    tie: Relation | None = None
    hint: int | None = None  # where the book gives reason to ask

    @property
    def is_a_guess(self) -> bool:
        """The graph already has them as one."""
        return self.first.entity.id == self.second.entity.id

    @property
    def id(self) -> str:
        names = sorted(side.entity.group_of(side.forms[0])[0] for side in (self.first, self.second))
        return digest(self.tie.type if self.tie else "same_as", *names, length=ID_LENGTH)

    def is_about(self, entity: str) -> bool:
        return entity in (self.first.entity.id, self.second.entity.id)

    def answer(self, corrections: Corrections, yes: bool) -> str:
        """Gives the correction's key, by which it is undone."""
        entity = self.first.entity
        if self.tie:
            return corrections.confirm(self.tie) if yes else corrections.unrelate(self.tie)
        if self.is_a_guess:
            form = self.first.forms[0]
            return corrections.confirm_name(entity, form) if yes else corrections.disown(entity, form)
        other = self.second.entity
        return corrections.merge(entity, other) if yes else corrections.keep_apart(entity, other)


def cast_questions(view: View) -> list[CastQuestion]:
    """The most worthwhile first. An answer changes the graph, so that its question is no longer among them."""

    def ranked() -> list[CastQuestion]:
        questions = [*_merges(view), *_guesses(view), *_ties(view)]
        return sorted(questions, key=lambda question: (-question.worth, question.id))

    return view.derived("cast questions", ranked)


def _stake(first: Side, second: Side) -> float:
    """It grows slowly with the mentions that would move, or one long shot would outrank many near certainties."""
    return sqrt(min(len(first.mentions), len(second.mentions)))


def _side(entity: Entity) -> Side:
    return Side(entity, tuple(form for form in entity.forms if form == entity.name or form not in entity.guessed))


def _merges(view: View) -> Iterator[CastQuestion]:
    offers = {frozenset((r.source, r.target)): r.start for r in view.graph.suggestions if r.type == "same_as"}
    for pair in open_pairs(view):
        hint = offers.get(frozenset((pair.lesser.id, pair.greater.id)))
        if hint is not None or pair.likelihood >= WORTH_ASKING:
            first = _side(pair.lesser)
            second = _side(pair.greater)
            yield CastQuestion(first, second, pair.likelihood * _stake(first, second), hint=hint)


def _guesses(view: View) -> Iterator[CastQuestion]:
    for entity in view.graph.characters:
        for group in entity.groups[1:]:
            guessed = Side(entity, tuple(form for form in entity.uses if form in group))
            known = _side(entity)
            yield CastQuestion(guessed, known, GUESS_IS_WRONG * _stake(guessed, known))


def _ties(view: View) -> Iterator[CastQuestion]:
    for rank, tie in enumerate(relation for relation in view.graph.suggestions if relation.type != "same_as"):
        first = _side(view.graph.by_id[tie.source])
        second = _side(view.graph.by_id[tie.target])
        likelihood = TIE_IS_RIGHT * NEXT_TIE**rank
        yield CastQuestion(first, second, likelihood * TIE_STAKE * _stake(first, second), tie, tie.start)
