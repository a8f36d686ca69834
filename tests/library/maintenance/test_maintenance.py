"""Checking, repairing, backing up and restoring a library that is damaged."""

import random
import sqlite3
from contextlib import closing

import pytest

from core.base.errors import InputError, StoreError
from core.library.api import Library
from core.store import FILE_NAME
from support import ENGLISH, JAPANESE, yomitoki


def change(home, statement, *values):
    with closing(sqlite3.connect(home / FILE_NAME)) as db, db:
        assert db.execute(statement, values).rowcount


def spoil(library, home, *parts):
    for part in parts:
        change(
            home, "UPDATE parts SET data = x'ff00ff00ff' WHERE book = ? AND name = ?", library.book(ENGLISH).id, part
        )


@pytest.mark.parametrize("part", ["text", "index", "cuts", "ruby", "terms", "stamp"])
def test_what_is_derived_is_made_again_and_corrections_stay(samples, home, part):
    book = samples.book(ENGLISH).id
    text = samples.text(ENGLISH)
    samples.corrections(samples.view(book)).rename(samples.graph(book).by_form["Agnes"], "Aggie")
    spoil(samples, home, part)
    assert len(Library().maintenance.check().damaged) == 1
    assert Library().maintenance.repair().folder is None
    repaired = Library()
    assert not repaired.maintenance.check().damaged and repaired.text(book) == text
    assert repaired.ask("Who is Tobias's wife?").answer == "Aggie"


def test_a_book_beyond_repair_is_set_aside_and_the_rest_is_backed_up(samples, home, tmp_path):
    spoil(samples, home, "text", "original")
    assert ENGLISH in yomitoki("check", ok=False).out
    assert "Books: 1." in yomitoki("backup", "saved", ok=False).err
    assert "Set aside" in yomitoki("check", "--repair").out and list((home / "set-aside").glob("*/*"))
    restored = Library(tmp_path / "new")
    restored.maintenance.restore(tmp_path / "saved")
    assert [book.title for book in restored.books()] == [book.title for book in Library().books()] == [JAPANESE]


def test_a_changed_record_is_noticed_and_a_guard_stays_shut(samples, home):
    book = samples.book(ENGLISH).id
    samples.for_local_user().reading.set_guard(book, 100)
    change(home, "UPDATE records SET value = '900' WHERE value = '100'")
    assert Library().for_local_user().reading.guards() == {book: 0}
    assert "spoiler guard" in str(Library().maintenance.check().damaged[0])
    Library().maintenance.repair()
    assert not Library().maintenance.check().damaged and Library().for_local_user().reading.guards() == {book: 0}


@pytest.mark.neo4j
def test_damage_in_neo4j_is_found_and_repaired(neo4j, library):
    book = library.add("a.txt", data=b"The mill stood still.")[0].book.id
    library.for_local_user().reading.set_guard(book, 5)
    neo4j.query("MATCH (p:YomitokiPart) WHERE p.id ENDS WITH ':text' SET p.data = 'The mill ran.'")
    neo4j.query("MATCH (r:YomitokiRecord {value: '5'}) SET r.value = '9'")
    assert len(library.maintenance.repair().damaged) == 2 and not library.maintenance.check().damaged
    assert library.text(book) == "The mill stood still."


@pytest.mark.parametrize("seed", range(8))
def test_after_any_destroyed_page_a_repair_leaves_a_whole_library(samples, home, seed):
    texts = {book.id: samples.text(book.id) for book in samples.books()}
    data = bytearray((home / FILE_NAME).read_bytes())
    at = random.Random(seed).randrange(1, len(data) // 4096) * 4096
    data[at : at + 4096] = bytes(4096)
    (home / FILE_NAME).write_bytes(data)
    assert Library().maintenance.check().damaged
    Library().maintenance.repair()
    repaired = Library()
    assert not repaired.maintenance.check().damaged
    assert all(repaired.text(book.id) == texts[book.id] for book in repaired.books())


@pytest.mark.parametrize("harm", [lambda data: data[:-4096], lambda data: data[:50_000], lambda data: b"x" + data[1:]])
def test_a_library_that_cannot_be_opened_is_repaired_and_then_restored(samples, home, harm):
    yomitoki("backup", "saved")
    (home / FILE_NAME).write_bytes(harm((home / FILE_NAME).read_bytes()))
    yomitoki("check", ok=False)
    yomitoki("check", "--repair")
    yomitoki("restore", "saved")
    assert len(Library().books()) == 2 and not Library().maintenance.check().damaged


def test_one_click_removes_no_book_and_a_restore_says_to_repair_first(samples, home, tmp_path):
    samples.maintenance.back_up(tmp_path / "saved")
    spoil(samples, home, "text", "original")
    library = Library()
    assert "Repair it, and restore again" in str(library.maintenance.restore(tmp_path / "saved").problems[0])
    with pytest.raises(StoreError, match="has lost its text"):
        library.for_local_user().problems()[0].apply()
    assert len(library.books()) == 2


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: data[:-1], "truncated"),
        (lambda data: data[: len(data) // 2], "truncated"),
        (lambda data: data.replace(b"forty pounds", b"fifty pounds"), "damaged"),
        (lambda data: b"", "not a Yomitoki backup"),
    ],
)
def test_nothing_is_restored_from_a_backup_that_is_not_whole(samples, tmp_path, harm, cause):
    samples.maintenance.back_up(file := tmp_path / "saved")
    file.write_bytes(harm(file.read_bytes()))
    empty = Library(tmp_path / "new")
    with pytest.raises(InputError, match=cause):
        empty.maintenance.restore(file)
    assert empty.books() == []


@pytest.mark.parametrize("content", [b"", b"x"])
def test_a_backup_overwrites_no_file(samples, tmp_path, content):
    (file := tmp_path / "saved").write_bytes(content)
    with pytest.raises(InputError, match="already exists"):
        samples.maintenance.back_up(file)
    assert file.read_bytes() == content


def test_on_a_shared_server_a_reader_cannot_take_a_backup(samples):
    with pytest.raises(InputError, match="Only an administrator"):
        samples.for_account("password:ann").maintenance.back_up()
