"""An answer that rests on a guess at who a name belongs to says so, and is never checked."""

from collections.abc import Iterable
from dataclasses import replace

from ..base.book import Span
from ..base.errors import Message, say
from ..base.story_graph import Entity
from ..books.view import View
from ..language.spelling_folds import fold_query
from ..retrieval.name_linking import link_entities
from .answer_context import AnswerContext, Verdict


def group_asked(words: str, entity: Entity, view: View) -> tuple[str, ...]:
    """The forms that surely go with the words of a question. It may drop an honorific or a stop."""

    def plain(name: str) -> str:
        return fold_query(name).strip('「」『』"“” ').replace(".", "")

    for reduced in (plain, lambda name: view.language.bare_name(plain(name))):
        for group in entity.groups:
            if reduced(words) in map(reduced, group):
                return group
    return entity.groups[0]


def is_a_guess(words: str, entity: Entity, view: View) -> bool:
    return group_asked(words, entity, view) != entity.groups[0]


def only_by_a_guess(entity: Entity, known: Iterable[str], evidence: Iterable[Span]) -> bool:
    """Whether the evidence names them, but by none of the `known` forms."""
    spans = list(evidence)
    used = {
        form
        for form, uses in entity.uses.items()
        if any(span.start <= start < span.end for start, _ in uses for span in spans)
    }
    return bool(used) and used.isdisjoint(known)


def guess_note(form: str, entity: Entity) -> Message:
    return say("That “{form}” is another name of {name} is a guess.", form=form, name=entity.name)


def doubted(verdict: Verdict, note: Message) -> Verdict:
    if verdict.status != "answered":
        return verdict
    return replace(verdict, status="unverified", likely=True, notes=(note, *verdict.notes))


def with_guesses(verdict: Verdict, context: AnswerContext) -> Verdict:
    """For when the question calls someone by one name, its evidence by another, and only a guess joins the two."""
    for view in context.views if verdict.status == "answered" else ():
        evidence = [span for span in verdict.evidence if span.book == view.id]
        for link in link_entities(context.query.text, view) if evidence else ():
            entity = link.entity
            asked = group_asked(link.words, entity, view)
            if link.sure and entity.guessed and only_by_a_guess(entity, asked, evidence):
                guessed = asked if asked != entity.groups[0] else entity.groups[1]
                return doubted(verdict, guess_note(guessed[0], entity))
    return verdict
