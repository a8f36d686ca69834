"""Every user's guards, places, notes and conversations, and what is paid for, in the books that replace others."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from ..base.book import Book
from ..graph.gathering.model_build import FAILED, TOO_LONG
from ..models.saved_replies import PAID_FOR
from ..store.protocols import Store
from ..users.bookmarks import OFFSET, PLACE, TEXT, Bookmarks, Place
from ..users.conversations import TURN
from ..users.notes import NOTE, Note
from ..users.stored_answers import STORED_ANSWER
from .carried_answers import carried_answer, carried_books, carried_turn
from .carried_questions import carried_question_set
from .relocation import Move, Relocation

T = TypeVar("T")
Changes = dict[tuple[str, str], str | None]  # by kind and key. None deletes a record.
BOOKMARK_KINDS = ("position", "place", "preference")


def carried_records(store: Store, relocation: Relocation, readers: Iterable[str]) -> Changes:
    """`readers` are the ids of those who can see the books, whether or not they have a record yet."""
    changes: Changes = {}
    with_bookmarks = set()
    library = [entry.book for entry in store.entries()]
    for kind, key, value in store.records():
        name, _, user_id = kind.partition(":")
        if name in BOOKMARK_KINDS and (key in relocation.old or any(book in value for book in relocation.old)):
            with_bookmarks.add(user_id)
        elif kind in (TOO_LONG, FAILED):
            changes |= _window_note(kind, key, value, relocation)
        elif kind.startswith(PAID_FOR) and (book := kind.removeprefix(PAID_FOR)) in relocation.old:
            changes[kind, key] = None
            changes |= {(PAID_FOR + move.new.book.id, key): value for move in relocation.out_of(book)}
        elif (carried := _carried_value(name, value, relocation, library)) != value:
            changes[kind, key] = carried
    for user_id in {*readers, *with_bookmarks}:
        changes |= _bookmarks(Bookmarks(store, user_id), relocation)
    return changes


def _carried_value(kind_name: str, value: str, relocation: Relocation, library: list[Book]) -> str:
    if kind_name == "question set":
        return carried_question_set(value, relocation, library)
    if any(book in value for book in relocation.old):
        if kind_name == "turn":
            return _changed(value, TURN, lambda turn: carried_turn(turn, relocation))
        if kind_name == "note":
            return _changed(value, NOTE, lambda note: _carried_note(note, relocation))
        if kind_name == "evaluated":
            return _changed(value, STORED_ANSWER, lambda answer: carried_answer(answer, relocation))
    return value


def _carried_note(note: Note, relocation: Relocation) -> Note:
    """One whose words are gone keeps them, and finds them again if they come back."""
    if note.book not in relocation.old:
        return note
    move = relocation.at(note.book, note.start)
    start, end = move.span(note.start, note.end)
    if start == end and (found := move.new.text.find(note.text, max(start - len(note.text), 0))) >= 0:
        start = found
        end = found + len(note.text)
    return replace(note, book=move.new.book.id, start=start, end=end, text=move.new.text[start:end] or note.text)


def _changed(value: str, shape: TypeAdapter[T], change: Callable[[T], T]) -> str:
    with suppress(ValidationError):  # it stays, and is shown to its owner as unreadable
        return _written(shape, change(shape.validate_json(value)))
    return value


def _written(shape: TypeAdapter[T], value: T) -> str:
    return shape.dump_json(value, warnings=False).decode()


def _window_note(kind: str, key: str, value: str, relocation: Relocation) -> Changes:
    """Its key is a model's name, a book's id and a window."""
    model, book, start, end = key.rsplit(":", 3)
    if book not in relocation.old:
        return {}
    move = relocation.at(book, int(start))
    window = move.window(int(start), int(end))
    return {(kind, key): None, (kind, f"{model}:{move.new.book.id}:{window[0]}:{window[1]}"): value}


def _bookmarks(bookmarks: Bookmarks, relocation: Relocation) -> Changes:
    guards = {book: until or 0 for book, until in bookmarks.positions.all().items()}  # unreadable hides everything
    places = bookmarks.places.all()
    kinds = (bookmarks.positions.kind, bookmarks.places.kind)
    changes: Changes = {(kind, book): None for kind in kinds for book in (*relocation.old, *relocation.new)}
    for book, edition in relocation.new.items():
        moves = relocation.into(book)
        guard = min(_guard(move, guards.get(move.old.book.id)) for move in moves)
        if book not in relocation.old:  # a volume on its own again
            guard = guard or bookmarks.joined_positions.get(book) or 0
            changes[bookmarks.joined_positions.kind, book] = None
        for volume in (move.old for move in moves[1:] if guard < len(edition.text)):
            own = guards.get(volume.book.id, len(volume.text))
            changes[bookmarks.joined_positions.kind, volume.book.id] = _written(OFFSET, own)
        if guard < len(edition.text):
            changes[bookmarks.positions.kind, book] = _written(OFFSET, guard)
        reached = [place for move in moves if (place := _place(move, places.get(move.old.book.id)))]
        # Of several volumes' places, the furthest that the guard leaves open.
        if open_places := [place for place in reached if place.opened <= guard] or reached[:1]:
            changes[bookmarks.places.kind, book] = _written(PLACE, open_places[-1])
    if (in_hand := bookmarks.preferences.get("book")) and in_hand in relocation.old:
        changes[bookmarks.preferences.kind, "book"] = _written(TEXT, carried_books([in_hand], relocation)[0])
    return changes


def _guard(move: Move, guard: int | None) -> int:
    """Whoever had no guard is kept from the news."""
    return move.news if guard is None or guard >= len(move.old.text) else move.reach(guard)


def _place(move: Move, place: Place | None) -> Place | None:
    if place is None or place.opened < move.stretch[0]:
        return None
    return replace(place, opened=min(move.offsets.start(place.opened), move.news), reached=move.reach(place.reached))
