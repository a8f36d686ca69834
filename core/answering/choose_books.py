"""Which books a question is asked of, given the conversation so far."""

from ..books.guarded_books import GuardedBooks
from ..retrieval.query import Query
from ..retrieval.routing.book_choice import Route, route, route_from
from .ask_context import AskContext
from .questions.follow_ups import is_follow_up
from .questions.intents import CountWords
from .rules.word_counts import find_word


def choose_books(
    query: Query, count: CountWords | None, asked: AskContext, library: GuardedBooks, unguarded: GuardedBooks
) -> Route:
    if asked.books:
        return Route(list(asked.books), [])
    books = library.all()
    if count and count.request.everywhere and books:
        views = map(library.view, books)
        holders = [view.id for view in views if any(find_word(word, view) for word in count.request.words)]
        return Route(holders or list(books), [])
    previous = [book for turn in asked.history[-1:] for book in turn.books if book in books]
    follows_up = bool(previous) and is_follow_up(query.text)
    in_hand = previous if follows_up or asked.in_hand not in books else [asked.in_hand]
    clues = query.reworded(count.clues) if count else query
    if not in_hand:
        return route(clues, library)
    # A word to count, or a follow-up, says little about which book is meant.
    return route_from(in_hand, clues, library, unguarded, by_names_only=bool(count) or follows_up)
