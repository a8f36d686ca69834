"""Titles of books, as they stand in questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...base.book import Book
from ...base.limits import KEPT_TITLES
from ...books.view import View
from ...language import asked_in
from ...language.spelling_folds import fold, fold_query

QUOTES = "「『“\"'《〈"
DISTINCTIVE_LENGTH = 4  # Japanese characters


@dataclass(frozen=True)
class TitleUse:
    books: list[Book]  # several may have one title
    start: int
    end: int
    marked: bool  # quoted, or called a book, so that it is not merely a name or a word
    placed: bool  # as in "in Ivanhoe": not an everyday word, though it may be a name


@lru_cache(KEPT_TITLES)
def _title_pattern(title: str) -> tuple[str, str]:
    """A title's first word, for a quick test, and a pattern that forgives its spacing."""
    whole = fold_query(title)
    genre = asked_in(title)[1].genre.match(whole)
    prefix = genre[0].split()[0] if genre else ""
    words = whole[len(prefix) :].split()
    pattern = r"\s*".join(map(re.escape, words))
    return words[0] if words else "\0", rf"(?<![a-z])(?:{re.escape(prefix)}\s*)?{pattern}(?![a-z])"


def titles_in(question: str, books: Sequence[Book]) -> list[TitleUse]:
    text = fold(question)
    wordings = asked_in(question)[1]
    before, after = wordings.called_a_book
    found: dict[tuple[int, int], list[Book]] = {}
    for book in books:
        word, pattern = _title_pattern(book.title)
        for match in re.finditer(pattern, text) if word in text else ():
            found.setdefault(match.span(), []).append(book)
    uses: list[TitleUse] = []
    for (start, end), named in sorted(found.items(), key=lambda item: item[0][0] - item[0][1]):
        if not any(start < use.end and use.start < end for use in uses):
            quoted = start > 0 and text[start - 1] in QUOTES and not text[end : end + 1].isalnum()
            marked = quoted or bool(after.match(text, end) or before.search(text, 0, start))
            placed = question[start].isupper() and bool(wordings.before_title.search(text, 0, start))
            uses.append(TitleUse(named, start - quoted, end + quoted, marked, placed))
    return sorted(uses, key=lambda use: use.start)


def without_titles(question: str, views: Sequence[View]) -> str:
    """A title is no search term, unless it is only someone's name or an everyday word that the question needs."""
    text = question
    wordings = asked_in(question)[1]
    uses = titles_in(question, [view.book for view in views])
    for use in reversed(uses):
        words = question[use.start : use.end]
        is_a_name = any(words in view.graph.by_form for view in views)
        if use.marked or ((use.placed or is_distinctive(words)) and not is_a_name and not _is_a_thing(use, question)):
            before = wordings.before_title.sub("", wordings.called_a_book[0].sub("", text[: use.start]))
            text = f"{before} {wordings.after_title.sub('', text[use.end :])}"
    return text if re.search(r"\w\w", wordings.frame.sub("", text)) else question


def _is_a_thing(use: TitleUse, question: str) -> bool:
    """A book may be named after something in it: “what's the glass key?” asks about nothing else."""
    wordings = asked_in(question)[1]
    before = question[: use.start]
    ends_it = not re.search(r"\w", question[use.end :])
    is_all_asked = not re.search(r"\w{4}", wordings.interrogative.sub("", before))
    return question[use.start : use.end].islower() and ends_it and is_all_asked


def is_distinctive(title: str) -> bool:
    return len(title.split()) > 1 if title.isascii() else len(title) >= DISTINCTIVE_LENGTH
