"""Removing a book, and with it every saved reply of a model that holds its words."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from ..base.errors import YomitokiError
from ..graph.gathering.model_build import FAILED, TOO_LONG
from ..models.saved_replies import PAID_FOR, REPLY, SAME_PEOPLE
from ..store.book_snapshots import listed
from ..store.protocols import Store

Record = tuple[str, str]  # kind and key
UNFINISHED_RUN = "run:"  # begins the kind of the answers that a batch of questions has paid for so far
WORDED_FIELDS = ("quote", "quotes", "name")
TELLING_WORDS = 8  # the longest quotes and names of a reply, by which its book is known


def remove_book(store: Store, book: str) -> None:
    text = _text_of(store, book)
    store.remove_book(book)  # first, since on a full disk this makes the room for the rest
    store.damage.forget(book)
    forget_replies(store, book, text)


def forget_replies(store: Store, book: str, text: str = "") -> None:
    """Of a book that has gone. Those that another copy of it uses stay."""
    remaining = set(listed(store))
    books_of: dict[Record, set[str]] = defaultdict(set)
    replies: dict[Record, str] = {}
    leftovers: list[Record] = []
    for kind, key, value in store.records():
        if kind.startswith(PAID_FOR):
            holder = kind.removeprefix(PAID_FOR)
            reply_kind, _, reply_key = key.partition(":")
            books_of[reply_kind, reply_key].add(holder)
            leftovers += [] if holder in remaining else [(kind, key)]
        elif kind in (REPLY, SAME_PEOPLE):
            replies[kind, key] = value
        elif (kind in (TOO_LONG, FAILED) or kind.startswith(UNFINISHED_RUN)) and book in key + value:
            leftovers.append((kind, key))
    unused = [record for record, books in books_of.items() if not books & remaining]
    unplaced = {record: value for record, value in replies.items() if record not in books_of}
    unused += _known_by_words(store, unplaced, text, remaining) if remaining else unplaced
    for record in (*unused, *leftovers):
        store.delete(*record)


def _known_by_words(store: Store, replies: dict[Record, str], text: str, others: set[str]) -> list[Record]:
    """A reply saved with no note of its book is this text's if no other book holds as much of it."""
    words = {record: _telling_words(value) for record, value in replies.items()}
    held = {record: length for record in replies if (length := _held(words[record], text))}
    for other in others:
        if held:
            other_text = _text_of(store, other)
            held = {record: length for record, length in held.items() if length > _held(words[record], other_text)}
    return list(held)


def _held(words: list[str], text: str) -> int:
    return sum(len(word) for word in words if word in text)


def _telling_words(reply: str) -> list[str]:
    with suppress(ValueError):
        return sorted(_words_in(json.loads(reply)), key=len)[-TELLING_WORDS:]
    return []


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _words_in(item)
    elif isinstance(value, dict):
        for name, item in value.items():
            if name in WORDED_FIELDS or isinstance(item, list):
                yield from _words_in(item)


def _text_of(store: Store, book: str) -> str:
    with suppress(YomitokiError):  # a damaged book can still be removed
        return store.part(book, "text").decode()
    return ""
