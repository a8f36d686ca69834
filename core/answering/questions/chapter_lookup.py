"""Which stretch of a book "chapter 3" means."""

from ...base.book import Chapter, Range
from ...books.catalog import plain_title
from ...books.view import View

WORDS_BEFORE_A_NAME = 2  # as in “Chapter 3. The Mill”


def chapters_numbered(view: View, number: int) -> list[Chapter]:
    """Those whose heading has the number, one in each volume. Where none is numbered, by order. -1 is the last."""
    whole = view.outline.chapters
    inner = view.outline.inner_chapters
    numbers = {chapter: view.language.chapter_number(chapter.title) for chapter in inner}
    if number < 0:
        found = inner[-1:] if len(whole) == len(view.book.chapters) else []
    elif any(numbers.values()):
        found = [chapter for chapter in inner if numbers[chapter] == number]
    else:
        found = inner[number - 1 : number] if number else []
    return [chapter for chapter in found if chapter in view.book.chapters]


def chapters_called(view: View, name: str) -> list[Chapter]:
    """By the whole heading, or by what follows its number."""
    wanted = plain_title(name)
    return [
        chapter
        for chapter in view.book.chapters
        if wanted
        and wanted
        in map(
            plain_title, [chapter.label, *_endings(chapter.title, bool(view.language.chapter_number(chapter.title)))]
        )
    ]


def extent(view: View, chapter: Chapter) -> Range:
    later = (other for other in view.outline.chapters if other.start > chapter.start)
    following = (other.start for other in later if not f"{other.part} ".startswith(f"{chapter.label} "))
    return chapter.start, min(next(following, view.until), view.until)


def _endings(title: str, numbered: bool) -> list[str]:
    words = title.split()
    return [" ".join(words[at:]) for at in range(min(WORDS_BEFORE_A_NAME + 1, len(words)) if numbered else 1)]
