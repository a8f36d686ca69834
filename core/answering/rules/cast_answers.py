"""Questions about people that the graph can answer with no model: “Who is A?”, “Who are the characters?”."""

import re

from ...base.errors import say
from ...books.character_cards import introduction_of
from ...language import asked_in
from ...language.spelling_folds import fold_query
from ...retrieval.name_linking import entity_named, link_entities
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict, not_found
from .closest_excerpt import speaker_of
from .family_answers import family_answer

MAIN_CAST = 8


def graph_answer(context: AnswerContext, found: Retrieval) -> Verdict | None:
    if len(context.views) > 1:
        return None
    question = fold_query(context.query.text).strip(" ?。.、,")
    wordings = context.wordings
    if verdict := family_answer(question, context, found):
        return verdict
    if wordings.cast.fullmatch(question):
        return _cast(context)
    asked = wordings.who.fullmatch(question)
    return _introduction(context, asked[1]) if asked else None


def _cast(context: AnswerContext) -> Verdict | None:
    view = context.views[0]
    cast = view.graph.characters[:MAIN_CAST]
    names = context.wordings.replies.separator.join(dict.fromkeys(entity.name for entity in cast))
    why = say("These are the characters named most often. The Graph page has the rest.")
    return (
        Verdict("unverified", names, tuple(view.span(*e.spans[0]) for e in cast), (why,), likely=True) if cast else None
    )


def _introduction(context: AnswerContext, name: str) -> Verdict | None:
    view = context.views[0]
    entity = entity_named(name, view)
    if entity is None:
        unmet = re.fullmatch(r"[\w]{2,5}|[a-z]+", name) and not link_entities(name, view) and name not in view.folded
        return not_found(context) if unmet and asked_in(context.question)[0] is view.language else None
    span = introduction_of(view, entity)
    return Verdict("excerpt", span.text, (span,), tuple(speaker_of(span, view)))
