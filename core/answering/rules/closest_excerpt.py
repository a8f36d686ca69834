"""The answer that needs no model: the sentence or two most likely to hold what the question asks for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...base.answer import Excerpt, Step
from ...base.book import Passage, Span
from ...base.errors import Message, ModelError, say
from ...books.view import View
from ...language import asked_in
from ...language.keyword_index import Floats
from ...language.spelling_folds import fold_query
from ...retrieval.query import Query
from ...retrieval.retrievers.keyword_search import hits_of
from ...retrieval.scores import NOT_ZERO
from ...retrieval.search_terms import search_terms
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict, not_found
from .answer_phrases import (
    expected_cues,
    expected_phrases,
    finder_for,
    fits_the_question,
    phrase_by_kind,
    phrase_by_model,
)
from .declines import cannot_tell, is_unlikely_to_help

# All set by answer_holds_gold on the tuning questions.
PASSAGES = 8
FOCUS_REACH = 6  # characters from the interrogative, over which a word's claim to be the point fades
UNSPACED_SENTENCES = 2
SPACED_SENTENCES = 4
# Beside the passage's score: the question's words, the kind of thing it asks for, and using the room allowed.
UNSPACED_SHARES = (1.0, 0.8, 0.5)
SPACED_SHARES = (0.5, 0.4, 0.0)


def closest_excerpt(context: AnswerContext, found: Retrieval) -> Verdict:
    notes: list[Message] = []
    if context.wordings.how_often.search(fold_query(context.question.text)):
        notes.append(
            say("Nothing was counted. Only quoted words can be, in the whole book or in one numbered chapter.")
        )
    if not found.passages:
        return replace(not_found(context), notes=tuple(notes))
    view = context.view(found.passages[0].book)
    query = context.query
    passages = [passage for passage in found.passages[:PASSAGES] if passage.book == view.id]
    excerpt = _by_wording(query, passages, view)
    phrase = phrase_by_kind(query.text, excerpt, view)
    if model := finder_for(query, view):
        try:
            pointed, sure = phrase_by_model(model, query, passages, view)
        except ModelError as error:
            notes += [say("The excerpt was chosen by words alone."), error.message]
        else:
            context.report(Step(say("Looked for the answering phrase"), model))
            excerpt = _around(pointed, view)
            phrase = pointed if sure else None
    if is_unlikely_to_help(excerpt, context) and context.query.chat is None:
        return replace(cannot_tell(context), notes=tuple(notes))
    if phrase and not fits_the_question(query.text, phrase, view):
        phrase = None
    if phrase:
        notes.insert(0, say("The marked words may be the answer. Read the sentence to be sure."))
    return Verdict(
        "excerpt", excerpt.text, (excerpt,), (*speaker_of(phrase or excerpt, view), *notes), form=Excerpt(phrase)
    )


def speaker_of(span: Span, view: View) -> list[Message]:
    """If the words are mostly one person's."""
    said = [speech for speech in view.graph.speeches if speech.overlaps(span)]
    spoken = sum(min(speech.end, span.end) - max(speech.start, span.start) for speech in said)
    if spoken * 2 < len(span.text) or len({speech.speaker for speech in said}) != 1 or not said[0].speaker:
        return []
    name = view.graph.by_id[said[0].speaker].name
    return [say("Probably spoken by {name}.", name=name) if said[0].inferred else say("Spoken by {name}.", name=name)]


def _around(phrase: Span, view: View) -> Span:
    first = view.index.sentence_at(phrase.start)
    last = view.index.sentence_at(max(phrase.end - 1, phrase.start))
    return view.span(view.sentence(first)[0], view.sentence(max(last, _run_from(first, view)))[1])


def _by_wording(query: Query, passages: list[Passage], view: View) -> Span:
    question = query.text
    longest = view.language.script.longest_sentence
    runs = {
        run: passage.score / (passages[0].score + NOT_ZERO)
        for passage in reversed(passages)
        for run in _runs(view, passage)
    }
    unspaced = not view.language.script.spaced
    # English sentences are long, so an excerpt should open with the one that matches.
    wording = _coverage(query, view, [(first, last if unspaced else first) for first, last in runs])
    shares = UNSPACED_SHARES if unspaced else SPACED_SHARES
    expected = expected_phrases(question, view) + expected_cues(question)
    scores = {}
    for at, ((first, last), standing) in enumerate(runs.items()):
        start = view.sentence(first)[0]
        end = view.sentence(last)[1]
        # What the question itself says is not what it asks for.
        kinds = sum(any(m[0] not in question for m in pattern.finditer(view.text, start, end)) for pattern in expected)
        scores[start, end] = standing + float(np.dot(shares, (wording[at], kinds, (end - start) / longest)))
    return view.span(*max(scores, key=scores.__getitem__))


def _runs(view: View, passage: Passage) -> Iterator[tuple[int, int]]:
    first, last = (view.index.sentence_at(at) for at in (passage.start, passage.end - 1))
    for number in range(max(first - 1, 0), last + 1):
        if (final := _run_from(number, view)) >= first:
            yield number, final


def _run_from(first: int, view: View) -> int:
    """The last of the sentences from here on that fit in an excerpt, and are in the same chapter."""
    script = view.language.script
    start = view.sentence(first)[0]
    last = first
    while last + 1 < min(view.size, first + (SPACED_SENTENCES if script.spaced else UNSPACED_SENTENCES)):
        middle, end = view.sentence(last + 1)
        if end - start > script.longest_sentence or view.book.chapter_at(middle) != view.book.chapter_at(start):
            break
        last += 1
    return last


def _coverage(query: Query, view: View, runs: list[tuple[int, int]]) -> Floats:
    """How much of the question each run holds. The words next to its interrogative count most."""
    terms = search_terms(query.text, view.language.code)
    firsts, lasts = np.array(runs).T
    asks = [found.start() for found in asked_in(query.text)[1].interrogative.finditer(query.text)]
    wording = np.zeros(len(runs))
    for term, hit in zip(terms, hits_of(terms, view, query.options), strict=True):
        if not hit.places:
            continue
        held = np.max(
            [sure * (at.searchsorted(lasts, "right") > at.searchsorted(firsts)) for at, sure in hit.places], 0
        )
        worth = held * hit.weight * np.log(1 + view.size / max(len(at) for at, _ in hit.places))
        distance = min((abs(ask - query.text.rfind(term.text)) for ask in asks), default=0)
        wording += worth * np.exp(-distance / FOCUS_REACH)
    shares: Floats = wording / (wording.max() or 1)
    return shares
