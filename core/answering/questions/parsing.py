"""Reading a question once, into the value that every kind of answer works from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...base.book import Book
from ...books.catalog import plain_title
from ...books.view import View
from ...language import asked_in
from ...language.definition import Language
from ...language.spelling_folds import fold_query
from ...language.wordings import TITLE, Wordings
from ...retrieval.routing.title_mentions import titles_in
from . import intents
from .gist import Gist, gist_of
from .gist_intents import intents_in
from .intents import CountWords, Intent

PUNCTUATION = " ?。.!、,"
SHORTEST_TITLE_PART = 4
CHAPTER_MARK = "#"  # stands for a chapter's number in the wordings of a recap


@dataclass(frozen=True)
class ParsedQuestion:
    typed: str  # which is what a model is given, with the earlier turns
    text: str  # made to stand alone, if it was a follow-up
    language: Language
    wordings: Wordings
    gist: Gist
    intents: tuple[Intent, ...]  # every way to read it, in the order in which they are tried


def parse_question(typed: str, text: str, untitled: str, count: CountWords | None, view: View) -> ParsedQuestion:
    """`untitled` is the text without any book's title. A count is recognised earlier, since it tells the book."""
    language, wordings = asked_in(text)
    plain = fold_query(untitled).strip(PUNCTUATION)
    gist = gist_of(untitled, language, wordings, view)
    found = [
        *([count] if count else []),
        *_unclear_count(fold_query(text), wordings),
        *([] if gist.chapters and gist.chapters[0] != gist.chapters[1] else _recap(plain, language, wordings)),
        *([] if wordings.how_often.search(plain) else intents_in(gist)),
        *_whole_story(plain, wordings),
    ]
    return ParsedQuestion(typed, text, language, wordings, gist, tuple(found))


def count_asked(question: str, books: Sequence[Book]) -> CountWords | None:
    uses = titles_in(question, books)
    # A title may be the very word to count, so each is also tried left in place.
    for kept in (None, *reversed(uses)):
        text = question
        titles = [use for use in uses if use is not kept]
        for use in reversed(titles):
            text = text[: use.start] + TITLE + text[use.end :]
        request = asked_in(question)[1].count(text)
        if request and all(word.strip() and TITLE not in word for word in request.words):
            return CountWords(request, [use.books for use in titles] or _titled_in_short(request.within, books))
    return None


def _titled_in_short(words: str, books: Sequence[Book]) -> list[list[Book]]:
    """Nobody types a long title in full."""
    if len(words) < SHORTEST_TITLE_PART:
        return []
    fitting = [book for book in books if plain_title(words) in plain_title(book.title)]
    return [fitting] if len(fitting) == 1 else []


def _unclear_count(question: str, wordings: Wordings) -> Iterator[Intent]:
    if wordings.how_often.search(question) and wordings.about_wording.search(question):
        yield intents.UnclearCount()


def _recap(question: str, language: Language, wordings: Wordings) -> Iterator[Intent]:
    if wordings.ending.fullmatch(question):
        yield intents.Ending()
        return
    latest = wordings.latest_chapter.search(question)
    numbered = wordings.chapter.search(question)
    chapter = latest or numbered
    asked = wordings.recap.fullmatch(question.replace(chapter[0], CHAPTER_MARK) if chapter else question)
    if asked is None:
        return
    if name := asked["within"]:
        yield intents.ChapterRecap(name.replace(CHAPTER_MARK, chapter[0]) if chapter else name)
    elif latest:
        yield intents.ChapterRecap(None)
    elif not numbered:
        yield intents.StorySoFar()
    elif (number := language.number(next(filter(None, numbered.groups())))) is not None:
        yield intents.ChapterRecap(number)


def _whole_story(question: str, wordings: Wordings) -> Iterator[Intent]:
    if wordings.whole_story.search(question):
        yield intents.WholeStory()
