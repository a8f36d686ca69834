"""Which function answers each intent. One that gives None lets the question's next intent be tried."""

from types import UnionType
from typing import assert_never

from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict
from ..questions import intents
from .book_details import detail_answer
from .cast_answers import cast_answer, hero_answer, introduction_answer, narrator_answer, trait_answer
from .declines import beyond_an_excerpt, unclear_count
from .family_answers import relationship_answer, relatives_answer
from .recap import recap_answer
from .scene_answers import appearances_answer, meetings_answer, word_places_answer
from .speech_answers import said_about_answer, who_said_answer
from .word_counts import count_answer


def answer_by_rule(kinds: type | UnionType, context: AnswerContext, found: Retrieval) -> Verdict | None:
    """For the first of the question's intents that is of these kinds and can be answered."""
    verdicts = (_answer(intent, context, found) for intent in context.question.intents if isinstance(intent, kinds))
    return next(filter(None, verdicts), None)


def _answer(intent: intents.Intent, context: AnswerContext, found: Retrieval) -> Verdict | None:
    match intent:
        case intents.CountWords():
            return count_answer(intent, context)
        case intents.UnclearCount():
            return unclear_count(context)
        case intents.StorySoFar() | intents.Ending() | intents.ChapterRecap() | intents.ChaptersRecap():
            return recap_answer(intent, context)
        case intents.WholeStory():
            return beyond_an_excerpt(context)
        case intents.RelativesOf():
            return relatives_answer(intent, context, found)
        case intents.HowRelated():
            return relationship_answer(intent, context, found)
        case intents.MainCast():
            return cast_answer(context)
        case intents.WhoIs():
            return introduction_answer(intent, context)
        case intents.Narrator():
            return narrator_answer(context)
        case intents.Hero():
            return hero_answer(context)
        case intents.TraitOf():
            return trait_answer(intent, context)
        case intents.Appearances():
            return appearances_answer(intent, context)
        case intents.Meetings():
            return meetings_answer(intent, context)
        case intents.WordPlaces():
            return word_places_answer(intent, context, found)
        case intents.WhoSaid():
            return who_said_answer(intent, context)
        case intents.SaidAbout():
            return said_about_answer(intent, context)
        case intents.BookDetail():
            return detail_answer(intent, context)
        case _:
            assert_never(intent)
