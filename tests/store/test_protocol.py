"""The contract that both stores keep."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from core.base.errors import InputError
from core.base.facts import Hide, Statement
from core.language import language_named
from core.language.keyword_index import library_terms
from core.library.api import Library
from core.samples import STORIES
from core.store import codec
from support import COMMAND, ENGLISH, JAPANESE


@pytest.fixture
def filled(any_store, library):
    for story in STORIES:
        library.add(story)
    return library


def contents(store):
    books = {
        entry.book: (
            {name: store.part(entry.book.id, name) for name in store.part_names(entry.book.id)},
            store.facts(entry.book.id),
            {embedder: store.vectors(entry.book.id, embedder) for embedder in entry.embedders},
        )
        for entry in store.entries()
    }
    return books, list(store.records())


def test_books_come_back_in_order_and_others_see_changes(filled):
    with Library() as other:
        assert [book.title for book in other.books()] == [JAPANESE, ENGLISH]
        filled.store.update_book(replace(filled.book(ENGLISH), title="x'\"}) //"))
        assert other.books()[1].title == "x'\"}) //"


def test_facts_are_kept_in_batches(filled):
    store = filled.store
    book = filled.book(ENGLISH).id
    before = store.entries()[1].revision
    fact = Statement("𠮷", "owes", "x", {"a": "b"}, origin="user")
    store.put_facts(book, "z", [fact])
    assert list(store.facts(book).items())[-1] == ("z", [fact]) and store.entries()[1].revision != before
    store.put_facts(book, "z", [])
    assert "z" not in store.facts(book)


def test_candidates_by_words_and_by_vectors(filled):
    store = filled.store
    first, second = [book.id for book in filled.books()]
    assert store.books_with(library_terms(language_named("en").tokenize("ferry goat")), 5) == [second]
    assert store.books_with([], 5) == store.books_near("m", [1.0, 0.0], 5) == []
    for book, row in ((first, [1, 0]), (second, [0, 1])):
        store.put_vectors(book, "m", codec.dump_vectors(np.array([row], np.float32)))
    assert store.books_near("m", [0.1, 0.9], 1) == [second]
    store.put_vectors(second, "other", codec.dump_vectors(np.array([[1, 1, 1]], np.float32)))
    assert store.entries()[1].embedders == {"m", "other"} and store.books_near("m", [0.1, 0.9], 5) == [second, first]


def test_records(any_store, library):
    store = library.store
    for key, value in (("b", "1"), ("a", "2"), ("b", "𠮷")):
        store.put("kind", key, value)
    store.put("other", "a", "3")
    store.delete("other", "a")
    assert list(store.records()) == [("kind", "a", "2"), ("kind", "b", "𠮷")] and store.get("other", "a") is None


def test_removing_a_book_harms_no_other(filled):
    gone, kept = filled.books()
    before = contents(filled.store)[0][kept]
    filled.remove(gone.id)
    assert contents(filled.store)[0] == {kept: before}
    assert filled.store.books_with(library_terms(language_named("ja").tokenize("時計")), 5) == []
    for attempt in (
        lambda: filled.store.part(gone.id, "text"),
        lambda: filled.store.put_facts(gone.id, "k", [Hide("x", origin="user")]),
    ):
        with pytest.raises(InputError, match="no longer"):
            attempt()


def test_a_lock_admits_one_at_a_time(any_store, library):
    def increase(_):
        with library.store.lock("counter"):
            library.store.put("n", "n", str(int(library.store.get("n", "n") or 0) + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(increase, range(12)))
    assert library.store.get("n", "n") == "12"


def test_two_processes_do_the_work_once(any_store, model):
    def twice(*arguments):
        running = [subprocess.Popen([COMMAND, *arguments], stdout=-1, stderr=-1, encoding="utf-8") for _ in range(2)]
        outputs = [process.communicate() for process in running]
        assert [process.returncode for process in running] == [0, 0], outputs
        return outputs

    assert sum("Already in the library" in error for _, error in twice("add", STORIES[1])) == 1
    assert sorted(json.loads(out)["usage"]["requests"] for out, _ in twice("build", ENGLISH, "--json")) == [0, 1]
    assert len(model.requests) == 1


def test_a_backup_restores_everything(model, filled, tmp_path):
    filled.build(ENGLISH)
    Library(embeddings="openai").embed(ENGLISH)
    filled.for_local_user().reading.set_guard(filled.book(ENGLISH).id, 50)
    before = contents(filled.store)
    sent = len(model.requests)
    filled.maintenance.back_up(tmp_path / "backup")
    with pytest.raises(InputError, match="already exists"):
        filled.maintenance.back_up(tmp_path / "backup")
    for book in filled.books():
        filled.remove(book.id)
    for kind, key, _ in before[1]:
        filled.store.delete(kind, key)
    filled.maintenance.restore(tmp_path / "backup")
    assert contents(filled.store) == before and len(model.requests) == sent
