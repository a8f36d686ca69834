"""What a model reads: a few whole scenes, the best first, with their speakers."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from ...base.book import Passage, Range, Span
from ...base.story_graph import Speech
from ...books.view import View
from ...models.token_estimates import estimate_tokens
from ..answer_context import ReadingContext

# Lengths are in Japanese characters. An answer follows its cue more often than it precedes it.
REACH = 30, 80  # before and after a passage
FAR_REACH = 60, 200  # where a scene that breaks off would cost another request
WIDE_SCENES = 3  # widening more of them loses more evidence than it finds
GAP = 40  # scenes nearer than this are one
SHORT_SPEECH = 40  # what is left of a speech is added, if it is no longer
HEADING_TOKENS = 14
LONGEST_LABEL = 20
LABEL_END = re.compile(r"(?<=[\dIVXL])[.:] ")  # after a chapter's number
SPEAKER = re.compile(r"\{[^{}\n]{1,60}\}")


def scenes_around(
    passages: Sequence[Passage], context: ReadingContext, tokens: int, reach: Range = REACH
) -> list[Passage]:
    """As many of the passages as fit, each widened, and joined where they meet."""
    scenes: list[Passage] = []
    for rank, passage in enumerate(passages):
        view = context.view(passage.book)
        widened = _widened(passage, view, reach if rank < WIDE_SCENES else (0, 0))
        for place in (widened, (passage.start, passage.end)):
            grown = _joined(scenes, replace(passage, **vars(view.span(*place))), view)
            if sum(estimate_tokens(scene.text) + HEADING_TOKENS for scene in grown) <= tokens:
                scenes = grown
                break
        else:
            return scenes or [passage]
    return scenes


def cited(spans: Sequence[Span], context: ReadingContext) -> str:
    return "\n".join(f"{heading(span, context)} {with_speakers(span, context.view(span.book))}" for span in spans)


def heading(span: Span, context: ReadingContext, positions: Sequence[int] = ()) -> str:
    book = context.view(span.book).book
    elsewhere = len(context.views) > 1 or span.book != context.views[0].id
    chapter = book.chapter_at(span.start)
    label = "" if not chapter else chapter.label if len(chapter.label) <= LONGEST_LABEL else chapter.title
    parts = [book.title if elsewhere else "", LABEL_END.split(label)[0][:LONGEST_LABEL].strip()]
    return f"[{' '.join(filter(None, [*parts, *(f'@{at}' for at in positions or [span.start])]))}]"


def with_speakers(span: Span, view: View) -> str:
    """{Name} stands before a speech, and {Name?} if no tag of the book names its speaker."""
    pieces = []
    done = span.start
    last = None
    for speech in _speeches_in(span.start, span.end, view):
        start = max(speech.start, span.start)
        goes_on = last is not None and last.speaker == speech.speaker and "\n" not in view.text[last.end : start]
        if speech.speaker and not goes_on:
            pieces += [view.text[done:start], f"{{{view.graph.by_id[speech.speaker].name}{'?' * speech.inferred}}}"]
            done = start
        last = speech
    return re.sub(r"\s*\n\s*", "\n", "".join([*pieces, view.text[done : span.end]]))


def _speeches_in(start: int, end: int, view: View) -> Sequence[Speech]:
    speeches = view.graph.speeches
    first = bisect_right(speeches, start, key=lambda speech: speech.end)
    return speeches[first : bisect_left(speeches, end, key=lambda speech: speech.start)]


def _widened(passage: Span, view: View, reach: Range) -> Range:
    """By whole sentences, within its chapter."""
    scale = view.language.script.scale
    chapters = [chapter.start for chapter in view.book.chapters]
    low = max((start for start in chapters if start <= passage.start), default=0)
    high = min((start for start in chapters if start >= passage.end), default=view.until)
    start = passage.start - int(reach[0] * scale)
    end = passage.end + int(reach[1] * scale)
    if speeches := _speeches_in(start, end, view):
        start = speeches[0].start if 0 < start - speeches[0].start <= SHORT_SPEECH * scale else start
        end = speeches[-1].end if 0 < speeches[-1].end - end <= SHORT_SPEECH * scale else end
    return view.sentence_around(max(start, low), min(end, high))


def _joined(scenes: list[Passage], new: Passage, view: View) -> list[Passage]:
    """A joined scene keeps the rank of its best part."""
    gap = GAP * view.language.script.scale
    near = [s for s in scenes if s.book == new.book and s.start - gap <= new.end and new.start <= s.end + gap]
    if not near:
        return [*scenes, new]
    whole = view.span(min(s.start for s in (new, *near)), max(s.end for s in (new, *near)))
    return [replace(s, **vars(whole)) if s is near[0] else s for s in scenes if s not in near[1:]]
