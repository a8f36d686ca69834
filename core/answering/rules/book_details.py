"""The book's author, length and number of chapters, which the Library shows to everyone anyway."""

from ...base.errors import say
from ..answer_context import AnswerContext, Verdict
from ..questions.intents import BookDetail
from .telling import Telling

WORDS_ROUNDED_TO = -2  # digits


def detail_answer(asked: BookDetail, context: AnswerContext) -> Verdict | None:
    if len(context.views) > 1:
        return None
    telling = Telling(context)
    view = telling.view
    book = view.outline
    words = telling.words
    if asked.detail == "author":
        if not book.author:
            return Verdict("not_found", words.no_author)
        telling.say(words.author.format(title=book.title, author=book.author))
        return telling.likely(say("This is from the book's details in the Library."))
    if asked.detail == "length":
        length = words.length.format(title=book.title, characters=f"{book.length:,}")
        telling.say(length)
        if view.language.script.spaced and view.until:
            count = round(len(view.text.split()) * book.length / view.until, WORDS_ROUNDED_TO)
            telling.say(words.word_count.format(words=f"{max(int(count), len(view.text.split())):,}"))
    numbered = [chapter for chapter in book.inner_chapters if view.language.chapter_number(chapter.title)]
    if book.chapters or asked.detail == "chapters":
        telling.say(words.chapters.format(count=len(numbered or book.inner_chapters)))
    return telling.likely(say("This is counted in the text as it was imported, by the headings that were found."))
