"""A library or a backup that any release stored opens whole."""

import gzip
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from core.base.errors import InputError
from core.evaluation import UserEvaluation
from core.library.api import Library
from core.store import FILE_NAME
from support import ROOT
from support.releases import FOLDER, TEXT, load_cassandra, load_neo4j

RELEASED = sorted(int(path.stem.rpartition("-")[2]) for path in FOLDER.glob("sqlite-format-*.gz"))


def released(name):
    """Each store and version that has such a fixture."""
    for path in sorted(FOLDER.glob(f"*-{name}-*.gz")):
        store, _, version = path.stem.split("-")
        yield pytest.param(store, int(version), marks=() if store == "sqlite" else getattr(pytest.mark, store))


def stored(store, version, name="format"):
    return gzip.decompress((FOLDER / f"{store}-{name}-{version}.gz").read_bytes())


def put_sqlite(home, version, name="format"):
    home.mkdir()
    (home / FILE_NAME).write_bytes(stored("sqlite", version, name))


def put(store, request, version, name="format"):
    if store == "sqlite":
        put_sqlite(request.getfixturevalue("home"), version, name)
    else:
        load = {"neo4j": load_neo4j, "cassandra": load_cassandra}[store]
        load(request.getfixturevalue(store), stored(store, version, name))


def assert_whole(library, version):
    (book,) = library.books()
    view = library.view(book.id)
    assert (book.title, book.author, [c.title for c in book.chapters]) == ("峠の茶屋", "山田太郎", ["一", "二"])
    assert view.text.endswith("太郎は叫んだ。") and view.ruby[0].reading == "とうげ"
    assert library.store.part(book.id, "original") == TEXT.encode("cp932")
    assert [view.vectors(embedder).shape for embedder in library.store.embedders(view.id)] == [(2, 384)]
    assert view.graph.by_form["旅の人"].description == "団子の客" and view.graph.by_form["春子"].name == "おかみ"
    assert [relation.type for relation in view.graph.suggestions if relation.role] == ["spouse"]  # its model gave none
    assert "三本" in library.ask("だんご", strategy="keyword").passages[0].text
    assert len(list(library.store.records("reply"))) == (1 if version < 3 else 2)  # the second is a grade
    with pytest.raises(InputError):
        library.accounts.sign_in("ann", "not her own")
    reader = library.for_account(library.accounts.sign_ins.user_id_of(library.accounts.sign_in("ann", "her own")))
    (talk,) = reader.chats.titles()
    count, search = reader.chats.turns(talk).values()
    assert (reader.reading.guards(), search.request.question) == ({book.id: 30}, "団子")
    assert count.answer.answer[:2] == ("4回" if version == 1 else "3回")  # the later ones were asked under the guard
    stranger = library.for_account("password:ben")
    assert (book.id in stranger.reading.books()) == (version < 3)  # from then on it is ann's, and private
    if version >= 3:
        evaluation = UserEvaluation(reader)
        (run,) = evaluation.runs.all()
        (questions,) = UserEvaluation(stranger).sets.all().values()
        assert evaluation.runs.results(run).rows[0].evidence_recall == 1 and evaluation.runs.answer(run, 0).passages
        assert questions.questions[0].answers == ("三本",) and reader.members.me().limit == 900_000
        assert [made.owner for made in library.corrections(view).history()] == [book.owner] == [reader.user.id]
    assert not library.maintenance.check().damaged


@pytest.mark.parametrize(("any_store", "version"), list(released("format")), indirect=["any_store"])
def test_a_released_library_opens_whole(any_store, version, model, request, tmp_path):
    put(any_store, request, version)
    with Library(model="m") as library:
        assert_whole(library, version)
        (book,) = library.books()
        assert library.add("again.txt", data=TEXT.encode())[0].known
        fresh = Library(tmp_path / "fresh", neo4j_uri="", cassandra_hosts="")
        assert fresh.add("峠.txt", data=TEXT.encode("cp932"))[0].book.id == book.id
        assert library.store.facts(book.id)["0-quick"] == fresh.store.facts(book.id)["0-quick"]
        model.requests.clear()
        assert library.build(book.id).complete and model.requests == []


@pytest.mark.parametrize(("any_store", "version"), list(released("grown")), indirect=["any_store"])
def test_released_volumes_still_split_and_an_update_is_still_undone(any_store, version, request):
    put(any_store, request, version, "grown")
    with Library() as library:
        assert [note.note for note in library.notes("Both")] == ["A greeting"]
        assert library.guard("The Ford") < library.book("The Ford").length
        assert [book.title for book in library.split("Both")] == ["The Toll House", "The Mill"]
        assert (len(library.book("The Ford").chapters), len(library.undo("The Ford").chapters)) == (3, 2)
        assert not library.maintenance.check().damaged


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_backup_restores_whole_and_is_left_as_it_was(any_store, version, model, tmp_path):
    (backup := tmp_path / "backup").write_bytes(stored("sqlite", version))
    with Library(model="m") as library:
        library.maintenance.restore(backup)
        assert_whole(library, version)
    assert backup.read_bytes() == stored("sqlite", version)


def test_a_migration_killed_at_any_moment_loses_nothing(home, tmp_path):
    put_sqlite(home, 1)
    subprocess.run([sys.executable, ROOT / "tests/support/crash.py", home, tmp_path / "out", "open"], check=True)
    copies = sorted((tmp_path / "out").iterdir())
    assert len(copies) > 10
    for copy in copies:
        assert_whole(Library(copy), 1)


def test_a_label_stored_as_a_position_hides_the_book_until_it_is_cleared(home):
    put_sqlite(home, 1)
    with closing(sqlite3.connect(home / FILE_NAME)) as db, db:
        db.execute("UPDATE records SET value = '一 · 50%' WHERE kind LIKE 'position:%'")
    reader = Library().for_account("password:ann")
    assert list(reader.reading.guards().values()) == [0]
    (problem,) = reader.problems()
    problem.apply()
    assert (reader.reading.guards(), reader.problems()) == ({}, [])
