"""Who said a line, and what someone says about something."""

from ...base.answer import Excerpt, More
from ...base.errors import say
from ...books.timeline import speech_at
from ...language.spelling_folds import fold_query
from ...retrieval.lookup.spoken_lines import places_of_line, said_about
from ...retrieval.name_linking import entity_named
from ..answer_context import AnswerContext, Verdict, not_found
from ..questions.intents import SaidAbout, WhoSaid
from .telling import Telling

LINES = 3
AROUND = 40  # Japanese characters on each side of a speech whose speaker is not known
INFERRED = say("No tag names the speaker, who is inferred from the talk around it.")
REWORDED = say("The book's words differ a little from those in the question.")


def who_said_answer(asked: WhoSaid, context: AnswerContext) -> Verdict | None:
    telling = Telling(context)
    view = telling.view
    places, is_exact = places_of_line(asked.words, view)
    if not places:
        is_absent = fold_query(asked.words) not in view.folded  # or else it is too short to place
        return not_found(context) if context.question.gist.quoted and is_absent else None
    notes = [] if is_exact else [REWORDED]
    more = More("search", (view.text[slice(*places[0])],))
    spoken = [(place, speech) for place in places if (speech := speech_at(view, sum(place) // 2))]
    named = [(place, speech) for place, speech in spoken if speech.speaker][:LINES]
    if not spoken:
        telling.say(telling.words.narrated.format(place=telling.place(places[0][0])))
        telling.quote(view.sentence_span(*places[0]), places[0])
        return telling.likely(*notes, more=more)
    if not named or named[0] != spoken[0]:
        (start, end), speech = spoken[0]
        reach = int(AROUND * view.language.script.scale)
        span = view.sentence_span(max(start - reach, 0), min(speech.end, end + reach) + reach)
        unknown = say("The rules could not tell who speaks. The words around it may show.")
        return Verdict("excerpt", span.text, (span,), (unknown, *notes), form=Excerpt(view.span(start, end)), more=more)
    for place, speech in named:
        name = view.graph.by_id[speech.speaker or ""].name
        telling.say(telling.words.said_by.format(name=name, place=telling.place(place[0])))
        telling.quote(view.sentence_span(*place), place)
    if any(speech.inferred for _, speech in named):
        notes.append(INFERRED)
    # A tag may call the speaker by a name that is theirs only by a guess.
    is_guessed = any(view.graph.by_id[speech.speaker or ""].guessed for _, speech in named)
    is_sure = not notes and not is_guessed and len(places) == 1 and bool(context.question.gist.quoted)
    return telling.checked(more=more) if is_sure else telling.likely(*notes, more=more)


def said_about_answer(asked: SaidAbout, context: AnswerContext) -> Verdict | None:
    telling = Telling(context)
    view = telling.view
    speaker = entity_named(asked.speaker, view)
    people = [entity for name in asked.people if (entity := entity_named(name, view))]
    lines = said_about(view, speaker, asked.words, people)[:LINES] if speaker else []
    if speaker is None or not lines:
        return None
    for speech, sentence in lines:
        telling.say(telling.words.says.format(name=speaker.name, place=telling.place(sentence.start)))
        telling.quote(speech, (sentence.start, sentence.start))
    why = say("These are their speeches that have those words. Most speakers are inferred, and some wrongly.")
    return telling.likely(why, more=More("search", (", ".join((*asked.words, *asked.people)),)))
