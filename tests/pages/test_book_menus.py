"""A library too large for a menu."""

import pytest

from pages.widgets.common import book_menus
from support import wait_for
from support.app import App
from support.serials import add, serial

BIRDS = ["Heron", "Wren", "Crane", "Swift", "Raven"]


@pytest.fixture
def large(library, monkeypatch):
    monkeypatch.setattr(book_menus, "MOST_IN_A_MENU", 3)
    monkeypatch.setattr(book_menus, "BOOKS_A_PAGE", 2)
    for bird in BIRDS:
        add(
            library,
            serial(1, title=bird, author="Ada Reed" if "ra" in bird.lower() else "Tom Lee", seed=bird),
            separate=True,
        )
    return library


def offered(app):
    return [bird for button in app.test.button for bird in BIRDS if button.label.startswith(bird)]


def test_a_menu_shows_one_page_and_finds_the_rest(large):
    app = App("pages/Read.py")
    assert offered(app) == ["Raven", "Swift"]
    assert offered(app.set("text_input", "Find by title", "reed CRA")) == ["Crane"]
    assert app.click("Crane").query["book"] == large.book("Crane").id
    assert "Nothing found" in app.set("text_input", "Find by title", "owl").text


def test_volumes_are_chosen_one_by_one_in_their_order(large):
    app = App("pages/Library.py").click("Add or join")
    app.set("text_input", "Find by title", "wren").click("Wren")
    app.set("text_input", "Find by title", "heron").click("Heron")
    app.click("Join into one book")
    wait_for(lambda: len(large.books()) == 3)
    (whole,) = [book for book in large.books() if book.volumes]
    assert [volume.title for volume in whole.volumes] == ["Raven", "Wren", "Heron"]
