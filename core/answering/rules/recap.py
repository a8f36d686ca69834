"""“The story so far” and “What happened in chapter 5?” with no model: who is there, and the book's key sentences."""

from typing import assert_never

from ...base.answer import Extracts, More, Step
from ...base.book import Chapter, Passage, Range
from ...base.errors import Message, say
from ...base.story_graph import TALKS_WITH, Entity
from ...books.key_sentences import key_sentences
from ...books.paging import cast_in
from ...books.view import View
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict, not_found
from ..questions.chapter_lookup import chapters_called, chapters_numbered, extent
from ..questions.intents import ChapterRecap, ChaptersRecap, Ending, Recap, StorySoFar

OF_A_CHAPTER = 6  # sentences
OF_A_STORY = 12
NAMES = 10
FEWEST_MENTIONS = 3
ENDING = 0.05  # of the book, at most
RECENT = 0.2  # the share of a story without chapters in which someone still counts as new


def recap_answer(asked: Recap, context: AnswerContext) -> Verdict | None:
    view = context.views[0]
    replies = context.wordings.replies
    ending = isinstance(asked, Ending)
    if ending and view.is_cut:
        return not_found(context)
    chapters = _chapters_meant(asked, view)
    if chapters is None or len(context.views) > 1 or not view.size:
        return None
    if not chapters:
        place = replies.book.format(title=view.book.title)
        reached = view.book.chapter_label(view.until - 1)
        place = replies.so_far.format(place=place, reached=reached) if view.is_cut and reached else place
        return Verdict("not_found", replies.no_such_chapter.format(place=place))
    chapter, *namesakes = chapters
    low, high = extent(view, chapter) if chapter else (_story_start(view), view.until)
    low = max(low, int(view.until * (1 - ENDING))) if ending else low
    if isinstance(asked, ChaptersRecap):
        high = _end_of_chapters(view, low, asked.numbers) or high
    is_short = (chapter or ending) and not isinstance(asked, ChaptersRecap)
    extracts = tuple(key_sentences(view, (low, high), OF_A_CHAPTER if is_short else OF_A_STORY))
    if not extracts:
        return None
    context.report(Step(say("Chose key sentences"), chapter.label if chapter else ""))
    passages = tuple(Passage(**vars(span), score=1.0) for span in extracts)
    ties = [r for r in view.graph.relations if low <= r.start < high]
    ties = [r for r in ties if (r.role and not r.inferred) or r.type == TALKS_WITH]
    ties.sort(key=lambda r: (not r.role, -min(view.graph.by_id[end].importance for end in (r.source, r.target))))
    found = Retrieval(passages, tuple(view.graph.triple(tie) for tie in ties[:NAMES]))
    offers = tuple(context.wordings.suggested.chapter_called.format(name=other.label) for other in namesakes if other)
    notes = tuple(_who(view, chapter, (low, high), replies.separator))
    return Verdict(
        "excerpt", extracts[0].text, extracts, notes, found, form=Extracts(), offers=offers, more=More("timeline")
    )


def _end_of_chapters(view: View, start: int, numbers: Range) -> int:
    """As far as the reader has come, if they have not reached the last."""
    last = next((chapter for chapter in chapters_numbered(view, max(numbers)) if chapter.start >= start), None)
    return extent(view, last)[1] if last else view.until


def _story_start(view: View) -> int:
    """A preface is no part of the story, and often tells its end."""
    chapters = view.book.chapters
    story = next((chapter for chapter in chapters if not view.language.preface.search(chapter.title)), None)
    return story.start if story and story is not chapters[0] else 0


def _chapters_meant(asked: Recap, view: View) -> list[Chapter | None] | None:
    """[None] is the whole story. None says that the words name no chapter, so the question is of another kind."""
    match asked:
        case StorySoFar():
            return [None]
        case Ending():
            return [view.book.chapter_at(view.until - 1)]
        case ChaptersRecap(numbers):
            return [*chapters_numbered(view, min(numbers))]
        case ChapterRecap(chapter):
            if chapter is None:
                return [*view.book.chapters[-1:]]
            if isinstance(chapter, int):
                return [*chapters_numbered(view, chapter)]
            return [*chapters_called(view, chapter)] or None
        case _:
            assert_never(asked)


def _who(view: View, chapter: Chapter | None, stretch: Range, separator: str) -> list[Message]:
    def matters(entity: Entity) -> bool:
        return entity.named and entity.mentions >= FEWEST_MENTIONS

    def cast(stretch: Range) -> list[Entity]:
        main = view.graph.characters[: NAMES // 2]  # of the rest, "the man" tells nothing
        return [entity for entity, _ in cast_in(view, *stretch) if entity in main or matters(entity)]

    def names(entities: list[Entity]) -> str:
        return separator.join(dict.fromkeys(entity.name for entity in entities[:NAMES]))

    last = chapter or view.book.chapter_at(view.until - 1)
    recent = extent(view, last) if last else (int(view.until * (1 - RECENT)), view.until)
    recent = (recent[0], max(recent[1], stretch[1])) if chapter else recent
    present = cast(recent if chapter else (0, view.until))
    new = [entity for entity in cast(recent) if entity.first >= recent[0] and entity.named]
    notes = []
    if present and chapter:
        is_several = recent != extent(view, chapter)
        label = f"{chapter.label} – {view.book.chapter_label(recent[1] - 1)}" if is_several else chapter.label
        notes.append(say("In {chapter}: {names}.", chapter=label, names=names(present)))
    elif present:
        notes.append(say("Who has appeared: {names}.", names=names(present)))
    if new and (chapter or view.is_cut):
        notes.append(say("New: {names}.", names=names(new)))
    return notes
