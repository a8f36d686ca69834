import sqlite3
from contextlib import closing, suppress

import pytest

from core.base.errors import InputError, StoreError
from core.library.api import Library
from support import ENGLISH, JAPANESE


@pytest.mark.parametrize("value", ["Chapter 2 · 40%", -1, 10**9, 1.5, True])
def test_only_a_place_in_the_book_can_be_a_guard(samples, value):
    reader = samples.for_local_user()
    book = samples.book(ENGLISH).id
    reader.reading.set_guard(book, 100)
    with pytest.raises(InputError, match="not a place"):
        reader.reading.set_guard(book, value)
    assert reader.reading.guards() == {book: 100}


@pytest.mark.parametrize(
    ("damage", "what"),
    [
        ("parts SET data = x'00' WHERE name = 'index' AND book", "its index"),
        ("facts SET data = x'00' WHERE book", "its index"),
        ("parts SET data = x'00' WHERE name = 'text' AND book", "its text"),
        ("books SET details = x'00' WHERE id", "its title and chapters"),
    ],
)
def test_damage_is_said_once_and_is_made_good_from_the_original(samples, home, damage, what):
    book = samples.book(ENGLISH).id
    with closing(sqlite3.connect(home / "library.sqlite")) as db, db:
        db.execute(f"UPDATE {damage} = ?", (book,))
    library = Library()
    for other in library.books():
        with suppress(StoreError):
            library.graph(other.id)
    (problem,) = library.for_local_user().problems()
    assert str(problem.message).endswith(f"is damaged: {what}.")
    problem.apply()
    assert [other.title for other in library.books() if library.graph(other.id).entities] == [JAPANESE, ENGLISH]
    assert library.for_local_user().problems() == []
