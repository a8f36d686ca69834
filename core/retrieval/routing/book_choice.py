"""Which book a question is about. It seldom says, so titles, authors, cast and search all have a voice."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...base.errors import InputError, ModelError
from ...base.limits import KEPT_TITLES
from ...books.guarded_books import GuardedBooks
from ...books.view import View
from ...language import asked_in
from ...language.keyword_index import library_terms, term_key
from ...language.spelling_folds import fold, fold_query, has_kana
from ...store.damage import DamagedError
from ..name_linking import link_entities
from ..query import Query
from ..scores import NOT_ZERO
from ..search_terms import search_terms
from .title_mentions import TitleUse, is_distinctive, titles_in

CANDIDATES = 6
RUNNERS_UP = 3
SCENE = 4  # chunks
# The best book's words score 1. The rest were set by right_book on the tuning questions, with 40 books.
GRAM_SHARE = 0.3
WHOLE_BOOK_SHARE = 0.5
TITLE_BONUS = 0.3
AUTHOR_BONUS = 0.3
CAST_BONUS = 0.15
STAY_BONUS = 0.25
CONTENDER = 0.3  # worth a look at its cast
PLAUSIBLE = 0.5  # enough for an unmarked title to be meant as one
MAIN_CAST = 12
AUTHOR_BEFORE = 10  # characters before a title
SHORTEST_SURNAME = 4  # letters
SCENES_A_USE = 50  # a longer book must use a word more often for it to count


@dataclass(frozen=True)
class Route:
    books: list[str]
    runners_up: list[str]


def route(query: Query, library: GuardedBooks, previous: Sequence[str] = ()) -> Route:
    books = library.all()
    if not books:
        raise InputError("The library is empty. Add a book first.")
    if len(books) == 1:
        return Route(list(books), [])
    uses = titles_in(query.text, list(books.values()))
    compact = "".join(fold(query.text).split())
    authors = {book.author for book in books.values()}
    named = {author for author in authors if any(name in compact for name in _author_names(author))}
    bonus = {book.id: AUTHOR_BONUS for book in books.values() if book.author in named}
    for use in uses:
        bonus |= {book.id: bonus.get(book.id, 0) + TITLE_BONUS for book in use.books}
    titled = [book.id for use in uses for book in use.books[:CANDIDATES]]
    found = _candidates(query, library, list(books))
    by_author = [book for book in bonus if book not in titled][:CANDIDATES]
    views = _readable(library, dict.fromkeys([*titled, *previous, *found, *by_author]))
    scores = _scores(query.text, views)
    for book in scores:
        scores[book] += bonus.get(book, 0) + STAY_BONUS * (book in previous)
    leaders = sorted(views, key=lambda view: -scores[view.id])[:RUNNERS_UP]
    cast = {view.id: _main_names(query.text, view) for view in leaders if scores[view.id] > CONTENDER}
    for book, names in cast.items():
        scores[book] += CAST_BONUS * min(len(names), 2)
    ranked = sorted(scores, key=lambda book: -scores[book])
    comparing = bool(asked_in(query.text)[1].comparing.search(fold(query.text)))
    meant = [use for use in uses if use.marked or (comparing and len(uses) > 1)]
    meant = meant or [
        use
        for use in uses
        if is_distinctive(query.text[use.start : use.end]) and scores.get(use.books[0].id, 0) > PLAUSIBLE
    ]
    chosen = list(dict.fromkeys(_book_meant(use, fold(query.text), ranked) for use in meant)) or ranked[:1]
    if comparing and len(chosen) == 1:
        first = next(view for view in views if view.id == chosen[0])
        chosen += [b for b, names in cast.items() if b != first.id and any(n not in first.folded for n in names)][:1]
    return Route(chosen, [book for book in ranked if book not in chosen and scores[book] > 0][:RUNNERS_UP])


def route_from(
    in_hand: Sequence[str], query: Query, library: GuardedBooks, unguarded: GuardedBooks, by_names_only: bool
) -> Route:
    """Stays with the book in hand unless the question clearly points at another."""
    routed = route(query, library, in_hand)
    others = [book for book in routed.books if book not in in_hand]
    here = _readable(unguarded, in_hand, or_none=True)  # a name from later on is no reason to leave
    by_names_only = by_names_only or any(map(library.is_guarded, in_hand))
    for book in others:
        if not here or _points_at(library.view(book), query.text, here, by_names_only):
            return routed
    if not others and any(use.marked for use in titles_in(query.text, [view.book for view in here])):
        return routed
    return Route(list(in_hand), [book for book in (*others, *routed.runners_up) if book not in in_hand][:RUNNERS_UP])


def _points_at(other: View, question: str, here: list[View], by_names_only: bool) -> bool:
    def is_foreign(words: str) -> bool:
        return not any(fold_query(words) in view.folded for view in here)

    titles = [(use, question[use.start : use.end]) for use in titles_in(question, [other.book])]
    if any(use.marked or ((use.placed or is_distinctive(words)) and is_foreign(words)) for use, words in titles):
        return True
    authors = [name for name in _author_names(other.book.author) if name in "".join(fold(question).split())]
    if all(view.book.author != other.book.author for view in here) and any(map(is_foreign, authors)):
        return True
    if any(map(is_foreign, _main_names(question, other, surely=True))):
        return True
    # Or it speaks of things that only the other book has.
    common = asked_in(question)[1].any_book_words
    words = [w for w in other.language.tokenize(question).words if w.terms and w.terms[0] not in common]
    keys = {term_key(word.terms[0]) for word in words if word.terms[0] not in asked_in(question)[1].empty_words}
    foreign = [
        key for key in keys if len(other.sentences_with(key)) and not any(len(v.sentences_with(key)) for v in here)
    ]
    return not by_names_only and len(foreign) >= max(2, len(keys) / 2)


def _readable(library: GuardedBooks, books: Iterable[str], or_none: bool = False) -> list[View]:
    """One damaged book must not keep a question from the others."""
    views = []
    failure = None
    for book in books:
        try:
            view = library.view(book)
            view.open()
            views.append(view)
        except DamagedError as error:
            failure = error
    if failure and not views and not or_none:
        raise failure
    return views


def _book_meant(use: TitleUse, question: str, ranked: list[str]) -> str:
    """Of several with one title, the one whose author is named beside it, or else the best fit."""
    beside = question[max(use.start - AUTHOR_BEFORE, 0) : use.start]
    books = use.books[:CANDIDATES]
    by_author = [book for book in books if any(name in beside for name in _author_names(book.author))]
    nearest = max(by_author, key=lambda book: max(map(beside.rfind, _author_names(book.author))), default=None)
    return (
        nearest.id if nearest else min((book.id for book in books), key=[*ranked, *(book.id for book in books)].index)
    )


@lru_cache(KEPT_TITLES)
def _author_names(author: str) -> list[str]:
    """The whole name, and the part that people go by: a surname, or a pen name's last two characters."""
    name = fold_query(author)
    parts = [part for part in re.split(r"[\s・.,]+", name) if len(part) >= SHORTEST_SURNAME]
    whole = "".join(name.split())
    return [
        form for form in (whole, *parts[-1:], *re.findall("^[㐀-鿿]{2}(?=...?$)|(?<=..)[㐀-鿿]{2}$", whole)) if form
    ]


def _candidates(query: Query, library: GuardedBooks, books: list[str]) -> list[str]:
    if len(books) <= CANDIDATES:
        return books
    language, wordings = asked_in(query.text)
    terms = library_terms(language.tokenize(wordings.frame.sub(" ", query.text)))
    found = library.with_terms(list(dict.fromkeys(terms)), CANDIDATES)
    if not found and query.embedder:  # such as a question in another language than any book's
        try:
            found = library.near(query.embedder.name, query.vector(query.embedder).tolist(), CANDIDATES)
        except ModelError:
            found = []
    return found or books[-CANDIDATES:]


def _main_names(question: str, view: View, surely: bool = False) -> list[str]:
    """With `surely`, only proper names: “the boy” or “the narrator” may be anybody's."""
    main = view.graph.characters[:MAIN_CAST]
    return [
        k.words
        for k in link_entities(question, view)
        if k.sure
        and k.entity in main
        and len(k.words) > (2 if k.words.isascii() or has_kana(k.words[0]) else 1)
        and (
            not surely
            or (
                k.entity.named
                and k.words in map(fold_query, (*k.entity.forms, *map(view.language.bare_name, k.entity.forms)))
            )
        )
    ]


def _scores(question: str, views: Sequence[View]) -> dict[str, float]:
    """BM25 over the candidates' scenes as one collection, plus how much of the question each book holds at all."""
    found: dict[str, list[tuple[int, np.ndarray, np.ndarray]]] = {}
    weights: dict[int, float] = {}
    spread: dict[int, int] = {}
    holders: dict[int, int] = {}
    for view in views:
        found[view.id] = []
        for term in search_terms(question, view.language.code):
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
            saturation = count / (count + 1 + len(scene_scores) / SCENES_A_USE)
            whole += weights[key] * np.log(len(views) / holders[key]) * saturation
        scores[view.id] = float(scene_scores.max() + WHOLE_BOOK_SHARE * whole)
    best = max(scores.values()) + NOT_ZERO
    return {book: score / best for book, score in scores.items()}
