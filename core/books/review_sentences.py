"""The two sentences that stand beside a question about the cast, one for each name."""

from bisect import bisect_left
from dataclasses import dataclass

from ..base.book import Range, Span
from .cast_review import CastQuestion
from .view import View

SHORTEST = 15  # Japanese characters, below which a sentence tells too little
AROUND_THE_NAME = 110  # on each side, in a very long sentence


@dataclass(frozen=True)
class Example:
    sentence: Span
    name: Range


def examples_for(view: View, question: CastQuestion) -> tuple[Example, Example]:
    """From where the book gives reason to ask, or else from where the two names come closest."""
    firsts = _telling(view, question.first.mentions)
    seconds = _telling(view, question.second.mentions)
    if question.hint is None:
        first = min(firsts, key=lambda span: abs(_nearest(seconds, span[0])[0] - span[0]))
    else:
        first = _nearest(firsts, question.hint)
    start, end = view.sentence_around(*first)
    elsewhere = [span for span in seconds if not start <= span[0] < end]
    return _example(view, first), _example(view, _nearest(elsewhere or seconds, first[0]))


def _telling(view: View, mentions: list[Range]) -> list[Range]:
    def length(span: Range) -> int:
        start, end = view.sentence_around(*span)
        return end - start

    return [span for span in mentions if length(span) >= SHORTEST * view.language.script.scale] or mentions


def _nearest(mentions: list[Range], position: int) -> Range:
    at = bisect_left(mentions, (position, 0))
    return min(mentions[max(at - 1, 0) : at + 1], key=lambda span: abs(span[0] - position))


def _example(view: View, name: Range) -> Example:
    """A long sentence is cut between words, where the language has spaces."""
    start, end = view.sentence_around(*name)
    reach = int(AROUND_THE_NAME * view.language.script.scale)
    if name[0] - reach > start:
        start = view.text.find(" ", name[0] - reach, name[0]) + 1 or name[0] - reach
    if name[1] + reach < end:
        end = max(view.text.rfind(" ", name[1], name[1] + reach), 0) or name[1] + reach
    return Example(view.span(start, end), name)
