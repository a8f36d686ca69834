import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from core.base.errors import InputError, StoreError
from core.library.api import Library
from core.samples import STORIES
from support import ENGLISH, JAPANESE, ROOT, yomitoki

NEW_BOOK = ("　峠の茶屋で、ばあさんが笑った。\n" * 3000).encode()


def every_connection(monkeypatch, pragma):
    connect = sqlite3.connect

    def limited(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute(pragma)
        return db

    monkeypatch.setattr(sqlite3, "connect", limited)


@pytest.mark.parametrize(("operation", "after"), [("add", 3), ("remove", 1)])
def test_a_kill_at_any_moment_changes_all_or_nothing(samples, home, tmp_path, operation, after):
    subprocess.run([sys.executable, ROOT / "tests/support/crash.py", home, tmp_path / "out", operation], check=True)
    *killed, finished = map(Library, sorted((tmp_path / "out").iterdir()))
    assert len(killed) > 3 and len(finished.books()) == after
    for library in killed:
        assert library.books() == samples.books()
        assert library.ask("宗一郎の妻は誰？").answer == "静江"
        assert not library.add("new.txt", data=b"Anna said hello. Anna's brother, Ben, said goodbye.")[0].known


def test_a_full_disk_changes_nothing(samples, monkeypatch):
    before = samples.books()
    every_connection(monkeypatch, "PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="is full"):
        samples.add("new.txt", data=NEW_BOOK)
    assert Library().books() == before


def test_a_book_is_removed_with_no_room_for_a_journal(samples, monkeypatch):
    class NoRoom(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement.startswith("DELETE") and super().execute("PRAGMA journal_mode").fetchone() != ("memory",):
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorname = "SQLITE_FULL"
                raise error
            return super().execute(statement, *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=NoRoom))
    samples.remove(ENGLISH)
    assert [book.title for book in Library().books()] == [JAPANESE]


def test_a_read_only_library_can_still_be_asked(samples, monkeypatch):
    every_connection(monkeypatch, "PRAGMA query_only = ON")
    assert Library().ask("Who is Tobias's wife?").answer == "Agnes"
    with pytest.raises(StoreError, match="read-only"):
        samples.remove(ENGLISH)


def test_a_read_only_library_without_vectors_searches_by_words(modelled, monkeypatch):
    every_connection(monkeypatch, "PRAGMA query_only = ON")
    found = Library(embeddings="openai").ask("goat", strategy="combined")
    assert found.passages and "words alone" in str(found.notes[0])


@pytest.mark.parametrize("keep", [0, 200, 9000])
def test_a_damaged_library_says_so_and_is_left_alone(samples, home, keep):
    file = home / "library.sqlite"
    file.write_bytes(damaged := file.read_bytes()[:keep] + b"\xff" * 50_000)
    assert "is damaged" in yomitoki("ask", "bell", ok=False).err
    assert file.read_bytes() == damaged


def test_damage_inside_one_book_says_so_and_the_book_can_be_removed(samples, home):
    book = samples.book(ENGLISH).id
    with closing(sqlite3.connect(home / "library.sqlite")) as db, db:
        db.execute("UPDATE parts SET data = x'ff00ff' WHERE book = ?", (book,))
    assert "damaged" in yomitoki("ask", "bell", "--book", book, ok=False).err
    samples.remove(book)
    assert samples.ask("宗一郎の妻は誰？").answer == "静江"


def test_a_library_from_a_newer_version_is_refused_untouched(samples, home):
    file = home / "library.sqlite"
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    assert "newer Yomitoki" in yomitoki("add", STORIES[0], ok=False).err
    assert file.read_bytes() == before


def test_ten_readers_ask_while_a_book_is_imported(samples):
    with ThreadPoolExecutor(11) as pool:
        importing = pool.submit(samples.add, "new.txt", data=NEW_BOOK)
        answers = list(pool.map(lambda _: samples.ask("宗一郎の妻は誰？").answer, range(50)))
    assert answers == ["静江"] * 50 and importing.result()[0].book


def test_a_book_removed_while_it_is_asked(modelled, model):
    book = modelled.book(ENGLISH).id
    model.reply = lambda request: Library().remove(book)
    assert modelled.ask("bell", book=book).passages
    with pytest.raises(InputError, match="No book"):
        modelled.ask("bell", book=book)


def test_a_locale_that_is_not_utf8(tmp_path):
    shutil.copy(STORIES[0], tmp_path / "見本.txt")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "見本.txt" in yomitoki("add", "見本.txt", "--json", **ascii_only).out
    assert yomitoki("ask", "宗一郎の妻は誰？", "--book", JAPANESE, **ascii_only).out.startswith("静江\n")
    assert JAPANESE in yomitoki("graph", JAPANESE, "--format", "html", **ascii_only).out
