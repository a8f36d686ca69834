import sqlite3
from contextlib import closing

from core.library.api import Library
from core.samples import STORIES
from core.sources import aozora_catalogue
from pages.widgets.common.session import shared_library
from support import ENGLISH, wait_for
from support.app import App
from support.files import aozora
from support.serials import add, episode, serial
from support.site import BOOK, SITE, catalogue_of


def test_uploading_noticing_and_removing(library):
    files = [("a.md", STORIES[1].read_bytes(), "text/plain"), ("b.md", STORIES[1].read_bytes(), "text/plain")]
    app = App("pages/Library.py").set("file_uploader", "Drop", [*files, ("c.txt", b"\0\1\2", "text/plain")])
    app.wait_for("c.txt: The file is binary")
    assert f"Already in the library: {ENGLISH}" in app.text and "Books: 1" in app.text
    app.click("Details").set("text_input", "Author", "Someone").click("Save").click("Remove")
    assert [book.author for book in library.books()] == ["Someone"]
    app.click("Yes, remove")
    assert library.books() == []


def test_an_unsupported_file_is_told_how_to_get_in():
    app = App("pages/Library.py").set("file_uploader", "Drop", [("a.mobi", b"\0" * 99, "text/plain")])
    assert "Calibre" in app.wait_for("a.mobi").text


def test_an_encoding_is_chosen_for_one_refused_file_alone(library):
    unusual = ("a.txt", ("\0" * 900 + "Zoë").encode("cp1252"), "text/plain")
    app = App("pages/Library.py").set("file_uploader", "Drop", [unusual]).wait_for("a.txt: ")
    app.set("selectbox", "Read a", "cp1252")
    app.set("file_uploader", "Drop", [("b.txt", aozora("　峠を越えた。").encode("cp932"), "text/plain")])
    assert "Left out: front matter" in app.wait_for("Added: 峠の茶屋").text
    assert library.book("峠の茶屋").encoding != "cp1252"


def test_aozora_results_come_in_pages_with_errors_beside_them(site):
    rows = (f"{n},峠{n},とうけ,,新字新仮名,なし,山田,太郎,やまだ,たろう,著者,{SITE}/{n}.zip\n" for n in range(1, 13))
    app = App("pages/Library.py", {"way": "aozora"})
    assert "error 404" in app.click("Fetch the catalogue").text
    site.pages |= {aozora_catalogue.PATH: catalogue_of("".join(rows)), "/12.zip": BOOK}
    app.click("Fetch the catalogue").set("text_input", "Title, reading", "峠")
    assert "Works found: 12" in app.text and "峠11" not in app.text
    app.test.query_params["works"] = "2"
    app.run().test.button("add 11").click()
    app.wait_for("error 404").test.button("add 12").click()
    assert "Books: 1" in app.wait_for("Added: 峠の茶屋").text
    assert "Check the cast" in app.text and "view=check" in app.html


def test_a_backup_is_made_and_restored(samples):
    app = App("pages/Library.py", {"way": "upkeep"}).click("Make a backup")
    wait_for(lambda: app.run().test.get("link_button"))
    data = shared_library().for_local_user().maintenance.latest().result.path.read_bytes()
    samples.remove(ENGLISH)
    app.set("file_uploader", "Restore", ("a.backup", data[:-9], "text/plain")).wait_for("is truncated")
    app.set("file_uploader", "Restore", ("a.backup", data, "text/plain")).wait_for("Books added: 1. Already there: 1")
    app.click("Check for damage").wait_for("The library is whole. Books: 2.")


def test_pasted_text_goes_in_and_a_path_does_not(library):
    app = App("pages/Library.py", {"way": "address"})
    app.widget("text_input", "A card").set_value(str(STORIES[0]))
    assert "Only addresses on" in app.click("Add").text
    app.go("pages/Library.py", {"way": "pasted"}).widget("text_input", "Title").set_value("Mill/Race")
    app.widget("text_area", "Text").set_value("The mill stood still.")
    app.click("Add")
    assert "Only addresses on" not in app.wait_for("Books: 1").text
    assert [book.title for book in library.books()] == ["Mill／Race"]


def test_building_shows_its_cost_first(modelled, model):
    app = App("pages/Library.py").click("Build graph")
    assert app.test.metric[0].value == "1" and not model.requests
    assert "Built 1 of 1 parts" in app.click("Build with").wait_for("Built").text


def test_a_cap_says_what_it_lacks_and_is_kept_for_the_next_build(modelled, model):
    app = App("pages/Library.py").click("Build graph").set("number_input", "Stop at", 50)
    assert "It needs about" in app.click("Build with").wait_for("Built 0").text and not model.requests
    assert app.reload().click("Build graph").widget("number_input", "Stop at").value == 50


def test_building_with_another_model_says_that_it_starts_again(modelled, model):
    model.reply = lambda request: {"entities": [{"name": "Tobias"}]}
    Library(model="earlier").build(ENGLISH)
    assert "all is read again" in App("pages/Library.py").click("Build graph").text


def test_a_damaged_graph_is_made_again(samples, home):
    with closing(sqlite3.connect(home / "library.sqlite")) as db, db:
        db.execute("UPDATE facts SET data = x'00' WHERE book = ?", (samples.book(ENGLISH).id,))
    app = App("pages/Library.py")
    assert app.text.count("damaged") == 1 and "damaged" not in app.click("Make it again").text
    assert "Tobias" in Library().graph(ENGLISH).by_form


def dropped(text, name="toll.txt"):
    return (name, text.encode(), "text/plain")


def test_a_later_download_is_told_without_its_secrets_and_can_be_undone(library):
    book = add(library, serial(2)).book
    app = App("pages/Library.py").set("file_uploader", "Drop", [dropped(serial(5))])
    assert "3 new episodes" in app.wait_for("Updated: The Toll House").text and "Books: 1" in app.text
    assert "Dorian" not in app.go("app.py").text + app.go("pages/Read.py").text
    assert "Dorian" in app.click("Read on").text
    library.set_guard(book.id, book.length)
    app.go("pages/Library.py").click("Add or join").set("file_uploader", "Add the next", [dropped(episode(6), "6.txt")])
    app.wait_for("4 new episodes").click("Add or join").click("Undo the last update").wait_for("Ready: The Toll House")
    assert len(library.book(book.id).chapters) == 5


def test_a_doubtful_download_is_asked_about(library):
    add(library, serial(2))
    app = App("pages/Library.py").set("file_uploader", "Drop", [dropped(serial(3, author="Somebody Else"))])
    assert "Books: 1" in app.wait_for("does not show that it is a later download").text
    assert "Books: 2" in app.click("Add as a book of its own").wait_for("Added: The Toll House").run().text


def test_a_series_is_offered_joined_and_split(library):
    second, first = (add(library, serial(2, title=f"Tolls {n}", seed=str(n)), f"{n}.txt").book for n in (2, 1))
    app = App("pages/Library.py").click("Join into one book").wait_for("Ready: Tolls")
    assert [volume.id for volume in library.book("Tolls").volumes] == [first.id, second.id]
    app.go("pages/Read.py", {"book": second.id, "start": "20"})
    assert app.query["book"] == first.id and int(app.query["start"]) > first.length and "Tolls 2" in app.text
    app.go("pages/Library.py").click("Add or join").click("Split into its volumes").wait_for("Ready: Tolls 2")
    assert "Books: 2" in app.run().text and "Are these volumes" not in app.text
