import csv
import io

import pytest

from core.base.errors import InputError
from core.library.api import Library
from core.users.personal_records import delete_records_of
from support import yomitoki
from support.serials import add, serial


def noted(library, book, words, note=""):
    start = library.text(book).index(words)
    library.add_note(book, start, start + len(words), note)


def test_notes_are_exported_as_text_with_their_citations(library):
    book = add(library, serial(2)).book.id
    noted(library, book, "Clara was a friend", "=1+1\n# [a](b)")
    noted(library, book, "Nora smiled at Bram.")
    first, second = csv.DictReader(io.StringIO(yomitoki("notes", "Toll", "--format", "csv").out))
    assert (first["highlight"], second["note"]) == ("Nora smiled at Bram.", "'=1+1\n# [a](b)")
    assert second["citation"].startswith("The Toll House, Chapter 2")
    markdown = yomitoki("notes", "Toll").out
    assert "> Clara was a friend" in markdown and "\n# [a]" not in markdown
    assert "md or csv" in yomitoki("notes", "Toll", "--format", "pdf", ok=False).err


def test_a_selection_is_found_near_where_it_was_made(library):
    view = library.view(add(library, "She said _no_ twice.\nShe said _no_ twice.\nEnd of it.").book.id)
    notebook = library.for_local_user().notebook
    key = notebook.add_selection(view, 24, "no twice.End")
    assert notebook.notes(view)[key].text == "no_ twice.\nEnd"
    assert notebook.add_selection(view, 24, "no twice.End") == key
    with pytest.raises(InputError, match="Select some words"):
        notebook.add_selection(view, 0, "never")


def test_notes_are_personal_searchable_and_stop_at_the_guard(library):
    book = add(library, serial(2)).book.id
    ann, ben = (library.for_account(f"password:{name}") for name in ("ann", "ben"))
    view = library.view(book)
    for words in ("Bram", "Clara"):
        ann.notebook.add(view, view.text.index(words), view.text.index(words) + len(words), f"Trust {words}?")
    assert [note.text for note in ann.notebook.notes(view, "TRUST clara").values()] == ["Clara"]
    assert ben.notebook.notes(view) == {} and library.notes(book) == []
    ann.reading.set_guard(book, 100)
    assert "Clara" not in ann.notebook.export(ann.reading.view(book), "md")
    with pytest.raises(InputError, match="not a place"):
        ann.notebook.add(ann.reading.view(book), 90, 110)
    delete_records_of(library.store, "password:ann")
    assert ann.notebook.notes(view) == {}


def test_notes_follow_a_book_that_grows_and_are_backed_up(any_store, tmp_path, monkeypatch):
    with Library() as library:
        book = add(library, serial(2)).book.id
        noted(library, book, "Clara was a friend", "Is she?")
        later = serial(4).replace("Good morning", "A very good morning")
        add(library, later)
        noted(library, book, "Edith was a friend", "New.")
        library.undo(book)
        assert [note.text for note in library.notes(book)] == ["Clara was a friend", "Edith was a friend"]
        assert "no longer in the book" in library.export_notes(book)
        add(library, later)
        notes = library.notes(book)
        assert [library.text(book)[note.start : note.end] for note in notes] == [note.text for note in notes]
        library.maintenance.back_up(tmp_path / "backup")
    monkeypatch.delenv("NEO4J_URI", raising=False)
    with Library(tmp_path / "other") as other:
        other.maintenance.restore(tmp_path / "backup")
        assert other.notes(book) == notes
