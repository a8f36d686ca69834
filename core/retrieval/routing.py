"""Which book a question is about. It seldom says, so titles, authors, cast and search all have a voice."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..base.errors import InputError, ModelError
from ..base.types import Book
from ..books.shelf import Shelf, View
from ..language import detect_language, tokenize
from ..language.folding import fold, fold_query
from ..language.index import library_terms
from .linking import link_entities
from .protocol import Query
from .terms import ASKING, search_terms

CANDIDATES = 6
RUNNERS_UP = 3
SCENE = 4  # chunks
GRAM_SHARE = 0.3
WHOLE_BOOK_SHARE = 0.5
TITLE_BONUS, AUTHOR_BONUS, CAST_BONUS, STAY_BONUS = 0.3, 0.3, 0.15, 0.25
QUOTES = "「『“\"'《〈"
GENRE = re.compile(r"^(?:小説|随筆|童話|戯曲|長編|短編|the|a)\s+")
SAID_TO_BE_A_BOOK = re.compile("の(?:お話|本文|物語|あらすじ|作中)|という(?:小説|作品|本|話)")
COMPARING = re.compile(
    r"共通|違い|比べ|比較|両方|両作|どちら|それぞれ|似て|\b(?:both|common|compare|differ\w*|alike)\b"
)


@dataclass(frozen=True)
class Route:
    books: list[str]
    runners_up: list[str]


@dataclass(frozen=True)
class TitleUse:
    books: list[Book]  # several may have one title
    start: int
    end: int
    marked: bool  # quoted, or called a book, so that it is not merely a name or a word


@lru_cache(maxsize=4096)
def _title_pattern(title: str) -> tuple[str, str]:
    """A title's first word, for a quick test, and a pattern that forgives its spacing."""
    whole = fold_query(title)
    words = GENRE.sub("", whole).split()
    prefix = whole[: len(whole) - len(GENRE.sub("", whole))].strip()
    pattern = r"\s*".join(map(re.escape, words))
    return words[0] if words else "\0", rf"(?<![a-z])(?:{re.escape(prefix)}\s*)?{pattern}(?![a-z])"


def titles_in(question: str, books: Sequence[Book]) -> list[TitleUse]:
    text = fold(question)
    found: dict[tuple[int, int], list[Book]] = {}
    for book in books:
        word, pattern = _title_pattern(book.title)
        for match in re.finditer(pattern, text) if word in text else ():
            found.setdefault(match.span(), []).append(book)
    uses: list[TitleUse] = []
    for (start, end), named in sorted(found.items(), key=lambda item: item[0][0] - item[0][1]):
        if not any(start < use.end and use.start < end for use in uses):
            quoted = start > 0 and text[start - 1] in QUOTES and not text[end : end + 1].isalnum()
            marked = quoted or bool(SAID_TO_BE_A_BOOK.match(text, end)) or text.endswith("小説", 0, start)
            uses.append(TitleUse(named, start - quoted, end + quoted, marked))
    return sorted(uses, key=lambda use: use.start)


def without_titles(question: str, views: Sequence[View]) -> str:
    """A title is no search term, unless it is only someone's name or an everyday word that the question needs."""
    text = question
    uses = titles_in(question, [view.book for view in views])
    for use in reversed(uses):
        words = question[use.start : use.end]
        if use.marked or (_is_distinctive(words) and not any(words in view.graph.by_form for view in views)):
            text = f"{text[: use.start]} {text[use.end :]}"
    text = re.sub(r"(?:小説|童話|作品)\s+(?:[でにの]は?、?)?", "", text) if text != question else text
    return text if re.search(r"\w\w", ASKING.sub("", text)) else question


def _is_distinctive(title: str) -> bool:
    return len(title.split()) > 1 if title.isascii() else len(title) > 3


def route(query: Query, shelf: Shelf, positions: Mapping[str, int], previous: Sequence[str] = ()) -> Route:
    books = {book: entry.book for book, entry in shelf.catalog.entries().items()}
    if not books:
        raise InputError("The library is empty. Add a book first.")
    if len(books) == 1:
        return Route(list(books), [])
    uses = titles_in(query.text, list(books.values()))
    compact = "".join(fold(query.text).split())
    bonus = {book.id: AUTHOR_BONUS for book in books.values() if any(n in compact for n in _author_names(book.author))}
    for use in uses:
        bonus |= {book.id: bonus.get(book.id, 0) + TITLE_BONUS for book in use.books}
    titled = [book.id for use in uses for book in use.books[:CANDIDATES]]
    found = _candidates(query, shelf, list(books))
    by_author = [book for book in bonus if book not in titled][:CANDIDATES]
    views = [
        shelf.view(b, positions.get(b)) for b in dict.fromkeys([*titled, *previous, *found, *by_author]) if b in books
    ]
    scores = _scores(query.text, views)
    for book in scores:
        scores[book] += bonus.get(book, 0) + STAY_BONUS * (book in previous)
    leaders = sorted(views, key=lambda view: -scores[view.id])[:RUNNERS_UP]
    cast = {view.id: main_names(query.text, view) for view in leaders if scores[view.id] > 0.3}
    for book, names in cast.items():
        scores[book] += CAST_BONUS * min(len(names), 2)
    ranked = sorted(scores, key=lambda book: -scores[book])
    comparing = bool(COMPARING.search(fold(query.text)))
    meant = [use for use in uses if use.marked or (comparing and len(uses) > 1)]
    meant = meant or [
        use for use in uses if _is_distinctive(query.text[use.start : use.end]) and scores[use.books[0].id] > 0.5
    ]
    chosen = list(dict.fromkeys(_book_meant(use, fold(query.text), ranked) for use in meant)) or ranked[:1]
    if comparing and len(chosen) == 1:
        first = next(view for view in views if view.id == chosen[0])
        chosen += [b for b, names in cast.items() if b != first.id and any(n not in first.folded for n in names)][:1]
    return Route(chosen, [book for book in ranked if book not in chosen and scores[book] > 0][:RUNNERS_UP])


def _book_meant(use: TitleUse, question: str, ranked: list[str]) -> str:
    """Of several with one title, the one whose author is named beside it, or else the best fit."""
    beside, books = question[max(use.start - 10, 0) : use.start], use.books[:CANDIDATES]
    by_author = [book for book in books if any(name in beside for name in _author_names(book.author))]
    nearest = max(by_author, key=lambda book: max(map(beside.rfind, _author_names(book.author))), default=None)
    return nearest.id if nearest else min((book.id for book in books), key=ranked.index)


@lru_cache(maxsize=4096)
def _author_names(author: str) -> list[str]:
    """The whole name, and the part that people go by: a surname, or a pen name's last two characters."""
    name = fold_query(author)
    parts = [part for part in re.split(r"[\s・.,]+", name) if len(part) > 3]
    whole = "".join(name.split())
    return [
        form for form in (whole, *parts[-1:], *re.findall("^[㐀-鿿]{2}(?=...?$)|(?<=..)[㐀-鿿]{2}$", whole)) if form
    ]


def _candidates(query: Query, shelf: Shelf, books: list[str]) -> list[str]:
    if len(books) <= CANDIDATES:
        return books
    terms = library_terms(tokenize(ASKING.sub(" ", query.text), detect_language(query.text)))
    found = shelf.store.books_with(list(dict.fromkeys(terms)), CANDIDATES)
    if not found and query.embedder:  # such as a question in another language than any book's
        try:
            found = shelf.store.books_near(query.embedder.name, query.vector(query.embedder).tolist(), CANDIDATES)
        except ModelError:
            found = []
    return found or books[-CANDIDATES:]


def main_names(question: str, view: View) -> list[str]:
    main = view.graph.characters[:12]
    return [
        k.words
        for k in link_entities(question, view)
        if k.sure and k.entity in main and len(k.words) > 2 - (k.words >= "㐀")
    ]


def _scores(question: str, views: Sequence[View]) -> dict[str, float]:
    """BM25 over the candidates' scenes as one collection, plus how much of the question each book holds at all."""
    found: dict[str, list[tuple[int, np.ndarray, np.ndarray]]] = {}
    weights: dict[int, float] = {}
    spread: dict[int, int] = {}
    holders: dict[int, int] = {}
    for view in views:
        found[view.id] = []
        for term in search_terms(question, view.language):
            key = term.keys[0][0]
            if len(sentences := view.sentences_with(key)):
                scenes, counts = np.unique(view.index.chunk_of[sentences] // SCENE, return_counts=True)
                found[view.id].append((key, scenes, counts))
                weights[key] = GRAM_SHARE if term.is_gram else 1.0
                spread[key] = spread.get(key, 0) + len(scenes)
                holders[key] = holders.get(key, 0) + 1
    total = sum(len(view.index.chunks) // SCENE + 1 for view in views)
    scores = {}
    for view in views:
        scene_scores = np.zeros(len(view.index.chunks) // SCENE + 1)
        whole = 0.0
        for key, scenes, counts in found[view.id]:
            scene_scores[scenes] += weights[key] * np.log(1 + total / spread[key]) * counts / (counts + 1)
            count = counts.sum()
            whole += weights[key] * np.log(len(views) / holders[key]) * count / (count + 1 + len(scene_scores) / 50)
        scores[view.id] = float(scene_scores.max() + WHOLE_BOOK_SHARE * whole)
    best = max(scores.values()) + 1e-9
    return {book: score / best for book, score in scores.items()}
