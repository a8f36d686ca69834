"""Questions about people that the graph can answer with no model: “Who is A?”, “Who are the characters?”."""

import re

from ..base.errors import say
from ..books.people import introduction_of
from ..language import asked_in
from ..language.folding import fold_query
from ..retrieval.linking import entity_named, link_entities
from ..retrieval.stages import Retrieval
from .excerpt import speaker_of
from .family import family_answer
from .inquiry import Inquiry, Verdict, not_found

MAIN_CAST = 8


def graph_answer(inquiry: Inquiry, found: Retrieval) -> Verdict | None:
    if len(inquiry.views) > 1:
        return None
    question, wordings = fold_query(inquiry.query.text).strip(" ?。.、,"), inquiry.wordings
    if verdict := family_answer(question, inquiry, found):
        return verdict
    if wordings.cast.fullmatch(question):
        return _cast(inquiry)
    asked = wordings.who.fullmatch(question)
    return _introduction(inquiry, asked[1]) if asked else None


def _cast(inquiry: Inquiry) -> Verdict | None:
    view = inquiry.views[0]
    cast = view.graph.characters[:MAIN_CAST]
    names = inquiry.wordings.replies.separator.join(dict.fromkeys(entity.name for entity in cast))
    why = say("These are the characters named most often. The Graph page has the rest.")
    return (
        Verdict("unverified", names, tuple(view.span(*e.spans[0]) for e in cast), (why,), likely=True) if cast else None
    )


def _introduction(inquiry: Inquiry, name: str) -> Verdict | None:
    view = inquiry.views[0]
    entity = entity_named(name, view)
    if entity is None:
        unmet = re.fullmatch(r"[\w]{2,5}|[a-z]+", name) and not link_entities(name, view) and name not in view.folded
        return not_found(inquiry) if unmet and asked_in(inquiry.question)[0] is view.language else None
    span = introduction_of(view, entity)
    return Verdict("excerpt", span.text, (span,), tuple(speaker_of(span, view)))
