"""When someone appears, when two are together, and where words stand."""

from ...base.answer import More
from ...base.errors import say
from ...books.character_cards import appearance_of, meetings_of, opening_of
from ...books.timeline import scenes_with, sighting_in
from ...language.spelling_folds import fold_query
from ...retrieval.lookup.concordance import concordance
from ...retrieval.lookup.find_text import LONGEST
from ...retrieval.lookup.spoken_lines import places_of_line
from ...retrieval.name_linking import entity_named
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict, not_found
from ..questions.intents import Appearances, Meetings, WordPlaces
from .closest_excerpt import closest_excerpt
from .telling import Telling

CITED = 12
QUOTED = 2
BY_PRESENCE = say("Someone counts as there if they speak, or the narration keeps naming them.")


def appearances_answer(asked: Appearances, context: AnswerContext) -> Verdict | None:
    telling = Telling(context)
    view = telling.view
    words = telling.words
    entity = entity_named(asked.name, view)
    if entity is None:
        return None
    scenes = scenes_with(view, entity)
    if asked.which == "all" and scenes:
        places = telling.places(scene.sentence[0] for scene in scenes)
        telling.say(words.seen_in.format(name=entity.name, count=len(scenes), places=places))
        for scene in scenes[:CITED]:
            telling.cite(sighting_in(view, scene, entity))
        return telling.likely(BY_PRESENCE, more=More("timeline", (entity.name,)))
    is_last = asked.which == "last"
    seen = appearance_of(view, entity, is_last)
    mention = entity.spans[-1 if is_last else 0]
    told = [(words.last_seen if is_last else words.first_seen, seen)] if seen else []
    if seen is None or telling.place(seen.start) != telling.place(mention[0]):
        named = (words.last_named if is_last else words.first_named, view.sentence_span(*mention))
        told = [named, *told] if context.question.gist.has("mention") else [*told, named]
    for template, sentence in told:
        telling.say(template.format(name=entity.name, place=telling.place(sentence.start)))
        telling.quote(sentence, next((span for span in entity.spans if sentence.start <= span[0] < sentence.end), None))
    return telling.likely(BY_PRESENCE, more=More("timeline", (entity.name,)))


def meetings_answer(asked: Meetings, context: AnswerContext) -> Verdict | None:
    telling = Telling(context)
    view = telling.view
    first = entity_named(asked.first, view)
    second = entity_named(asked.second, view)
    if first is None or second is None:
        return None
    names = {"first": first.name, "second": second.name}
    meetings = meetings_of(view, first, second)
    if not meetings:
        return Verdict("not_found", telling.words.never_together.format(**names), notes=(BY_PRESENCE,))
    if asked.which == "all":
        places = telling.places(meeting.scene.sentence[0] for meeting in meetings)
        telling.say(telling.words.together_in.format(count=len(meetings), places=places, **names))
        for meeting in meetings[:CITED]:
            telling.cite(opening_of(view, meeting, first, second))
    else:
        sentence = opening_of(view, meetings[0 if asked.which == "first" else -1], first, second)
        template = telling.words.first_together if asked.which == "first" else telling.words.last_together
        telling.say(template.format(place=telling.place(sentence.start), **names))
        telling.quote(sentence)
    return telling.likely(BY_PRESENCE, more=More("two", (first.name, second.name)))


def word_places_answer(asked: WordPlaces, context: AnswerContext, found: Retrieval) -> Verdict | None:
    telling = Telling(context)
    view = telling.view
    replies = context.wordings.replies
    places = [(use.start, use.end) for use in concordance(asked.words[:LONGEST], view)]
    places = places or (places_of_line(asked.words, view)[0] if asked.is_quoted else [])
    if not places:
        return not_found(context) if asked.is_quoted else _likeliest_scene(telling, context, found)
    words = replies.quoted.format(word=view.text[slice(*places[0])])
    shown = {"first": places[:1], "last": places[-1:], "all": places[:QUOTED]}[asked.which]
    if asked.which == "all":
        listed = telling.places(start for start, _ in places)
        telling.say(telling.words.occurs_in.format(words=words, times=replies.times(len(places)), places=listed))
    else:
        template = telling.words.first_named if asked.which == "first" else telling.words.last_named
        telling.say(template.format(name=words, place=telling.place(shown[0][0])))
    for place in shown:
        telling.quote(view.sentence_span(*place), place)
    for place in places[:CITED] if asked.which == "all" else ():
        telling.cite(view.span(*place))
    more = More("search", (asked.words,))
    is_just_so = all(view.folded[start:end] == fold_query(asked.words) for start, end in shown)
    if is_just_so and asked.is_quoted:
        return telling.checked(more=more)
    return telling.likely(say("These are the places of “{words}”, in any spelling.", words=asked.words), more=more)


def _likeliest_scene(telling: Telling, context: AnswerContext, found: Retrieval) -> Verdict:
    excerpt = closest_excerpt(context, found)
    if excerpt.status != "excerpt":
        return excerpt
    (span,) = excerpt.evidence
    telling.say(telling.words.found_in.format(place=telling.place(span.start)))
    telling.quote(span)
    return telling.likely(say("This passage fits the words best. Others are beside it."), more=More("timeline"))
