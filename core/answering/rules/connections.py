"""What two people are to each other, when the graph has no tie between them."""

from ...base.answer import More
from ...base.errors import say
from ...base.kinship import kin_with_role
from ...base.story_graph import Entity
from ...books.character_cards import meetings_of, opening_of, ties_of
from ...books.stated_traits import said_of_both
from ..answer_context import AnswerContext, Verdict
from .cast_answers import quote_description, tell_who
from .telling import Telling

SENTENCES = 2


def connection_answer(first: Entity, second: Entity, context: AnswerContext) -> Verdict:
    telling = Telling(context)
    view = telling.view
    replies = context.wordings.replies
    names = {"first": first.name, "second": second.name}
    for hint in [hint for hint in view.graph.suggestions if {hint.source, hint.target} == {first.id, second.id}][:1]:
        if kin := kin_with_role(hint.role):
            source, target = (view.graph.by_id[end].name for end in (hint.source, hint.target))
            tie = telling.words.likely_tie.format(tie=telling.words.tie.format(name=target, role=replies.role(kin)))
            telling.say(telling.words.person.format(name=source, ties=tie))
            telling.cite(view.span(hint.start, hint.end))
    theirs = {other.id: (kin, relation) for other, kin, relation in ties_of(view, second)}
    shared = [(other, kin, relation) for other, kin, relation in ties_of(view, first) if other.id in theirs]
    for between, kin, relation in shared[:1]:
        second_kin, second_relation = theirs[between.id]
        role = replies.role(kin.inverse(first.sex))
        telling.say(replies.related.format(source=first.name, target=between.name, role=role))
        telling.say(replies.related.format(source=between.name, target=second.name, role=replies.role(second_kin)))
        for step in (relation, second_relation):
            telling.cite(view.span(step.start, step.end))
    for found in said_of_both(view, first, second)[:SENTENCES]:
        quote_description(telling, found)
    if not shared:
        # The lesser of the two is the one whom a book explains by the other.
        tell_who(telling, min((first, second), key=lambda entity: entity.importance), context, sentences=1)
    for meeting in meetings_of(view, first, second)[:1]:
        sentence = opening_of(view, meeting, first, second)
        telling.point_to(telling.words.first_together.format(place=telling.place(sentence.start), **names), sentence)
    none = say("No tie between the two was found. This is what the book shows of them.")
    return telling.likely(none, more=More("two", (first.name, second.name)))
