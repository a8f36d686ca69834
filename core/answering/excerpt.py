"""The answer that needs no model: the sentence or two most likely to hold what the question asks for."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..base.errors import Message, say
from ..base.types import Passage
from ..books.view import View
from ..language import asked_in
from ..language.folding import fold_query
from ..language.index import Floats
from ..retrieval.keyword import hits_of
from ..retrieval.linking import link_entities
from ..retrieval.query import Query
from ..retrieval.stages import Retrieval
from ..retrieval.terms import search_terms
from .inquiry import Inquiry, Verdict, not_found

# All set by answer_holds_gold on the tuning questions.
PASSAGES, MOST_SENTENCES = 8, 4
FOCUS_REACH = 6  # characters from the interrogative, over which a word's claim to be the point fades
# Beside the passage's score: the question's words, the kind of thing it asks for, and using the room allowed.
UNSPACED_SHARES, SPACED_SHARES = (1.0, 0.8, 0.5), (0.5, 0.1, 0.0)


def closest_excerpt(inquiry: Inquiry, found: Retrieval) -> Verdict:
    passages, notes = found.passages[:PASSAGES], _limits(inquiry)
    if not passages:
        return replace(not_found(inquiry), notes=notes)
    view = inquiry.view(passages[0].book)
    question, longest = inquiry.query.text, view.language.script.longest_sentence
    runs = {
        run: passage.score / (passages[0].score + 1e-9)
        for passage in reversed(passages)
        if passage.book == view.id
        for run in _runs(view, passage, longest)
    }
    unspaced = not view.language.script.spaced
    # English sentences are long, so an excerpt should open with the one that matches.
    wording = _coverage(inquiry.query, view, [(first, last if unspaced else first) for first, last in runs])
    shares = UNSPACED_SHARES if unspaced else SPACED_SHARES
    expected = _expected(question, view)
    scores = {}
    for at, ((first, last), standing) in enumerate(runs.items()):
        start, end = view.sentence(first)[0], view.sentence(last)[1]
        # What the question itself says is not what it asks for.
        kinds = sum(any(m[0] not in question for m in pattern.finditer(view.text, start, end)) for pattern in expected)
        scores[start, end] = standing + float(np.dot(shares, (wording[at], kinds, (end - start) / longest)))
    best = view.span(*max(scores, key=scores.__getitem__))
    return Verdict("excerpt", best.text, (best,), notes)


def _limits(inquiry: Inquiry) -> tuple[Message, ...]:
    question = fold_query(inquiry.question)
    if inquiry.wordings.whole_story.search(question):
        return (say("No excerpt can sum up a story. That takes a chat model."),)
    if inquiry.wordings.how_often.search(question):
        return (say("Nothing was counted. Only quoted words can be, in the whole book or in one numbered chapter."),)
    return ()


def _runs(view: View, passage: Passage, longest: int) -> Iterator[tuple[int, int]]:
    """Each sentence that touches the passage, with those after it that fit and are in the same chapter."""
    first, last = (view.index.sentence_at(at) for at in (passage.start, passage.end - 1))
    for number in range(max(first - 1, 0), last + 1):
        start, final = view.sentence(number)[0], number
        while final + 1 < min(view.size, number + MOST_SENTENCES):
            middle, end = view.sentence(final + 1)
            if end - start > longest or view.book.chapter_at(middle) != view.book.chapter_at(start):
                break
            final += 1
        if final >= first:
            yield number, final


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


def _expected(question: str, view: View) -> list[re.Pattern[str]]:
    wordings, folded = asked_in(question)[1], fold_query(question)
    patterns = [asked.expand(answer) for asks, answer in wordings.expected if (asked := asks.search(folded))][:2]
    for kind, asks in wordings.asks_for.items():
        if asks.search(folded):
            # Whoever the question names is not its answer.
            named = {link.entity.id for link in link_entities(question, view) if link.sure}
            others = [e for e in view.graph.entities if e.type == kind and e.id not in named][:60]
            if forms := [re.escape(form) for entity in others for form in entity.forms if len(form) > 1]:
                patterns.append("|".join(forms))
    return [re.compile(pattern) for pattern in patterns]
