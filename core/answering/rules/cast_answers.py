"""Questions about people that the graph can answer with no model: “Who is A?”, “Who are the characters?”."""

import re

from ...base.answer import Excerpt
from ...base.errors import say
from ...books.character_cards import introduction_of
from ...retrieval.name_linking import entity_named, link_entities
from ..answer_context import AnswerContext, Verdict, not_found
from ..guessed_names import group_asked, guess_note, is_a_guess
from ..questions.intents import WhoIs
from .closest_excerpt import speaker_of

MAIN_CAST = 8


def cast_answer(context: AnswerContext) -> Verdict | None:
    view = context.views[0]
    cast = view.graph.characters[:MAIN_CAST]
    names = context.wordings.replies.separator.join(dict.fromkeys(entity.name for entity in cast))
    why = say("These are the characters named most often. The Graph page has the rest.")
    return (
        Verdict("unverified", names, tuple(view.span(*e.spans[0]) for e in cast), (why,), likely=True) if cast else None
    )


def introduction_answer(asked: WhoIs, context: AnswerContext) -> Verdict | None:
    name = asked.name
    view = context.views[0]
    entity = entity_named(name, view)
    if entity is None:
        unmet = re.fullmatch(r"[\w]{2,5}|[a-z]+", name) and not link_entities(name, view) and name not in view.folded
        return not_found(context) if unmet and context.question.language is view.language else None
    span = introduction_of(view, entity)
    guess = [guess_note(group_asked(name, entity, view)[0], entity)] if is_a_guess(name, entity, view) else []
    return Verdict("excerpt", span.text, (span,), (*guess, *speaker_of(span, view)), form=Excerpt())
