"""Better code reaches a stored book, and costs nobody anything."""

import pytest

from core.base.facts import forms_in
from core.books import catalog, deriving, remaking
from core.library.api import Library
from support import ENGLISH

STORY = b"Anna said hello. [junk] Anna's brother, Ben, said goodbye. Ben smiled."


def change(monkeypatch, name):
    for module in (catalog, deriving, remaking):
        monkeypatch.setattr(module, name, lambda: "next")


@pytest.fixture
def better_parser(library, monkeypatch):
    """The book as the old parser stored it."""
    book = library.add("a.txt", data=STORY)[0].book.id
    read_book = deriving.read_book

    def install():
        change(monkeypatch, "parser_version")
        monkeypatch.setattr(deriving, "read_book", lambda data, *rest: read_book(data.replace(b"[junk] ", b""), *rest))
        return book

    return install


def test_new_rules_remake_the_graph_once_and_send_no_request(modelled, model, monkeypatch):
    book = modelled.book(ENGLISH).id
    modelled.build(book)
    change(monkeypatch, "rules_version")
    rule_facts = deriving.rule_facts
    monkeypatch.setattr(
        deriving, "rule_facts", lambda doc: [f for f in rule_facts(doc) if forms_in(f)[:1] != ["Edwin"]]
    )
    later = Library()
    remade = []
    later.shared.cache.on_remaking = lambda book: remade.append(book.title)
    assert "Edwin" not in later.graph(book).by_form
    assert (later.build(book).usage.requests, remade) == (0, [ENGLISH])


def test_a_new_parser_gives_a_new_text_under_the_same_id(library, better_parser):
    book = better_parser()
    assert "junk" not in library.text(book)
    assert library.add("b.txt", data=STORY)[0].book.id == book and len(library.books()) == 1


def test_a_text_that_a_guard_points_into_stays(library, better_parser):
    library.for_local_user().reading.set_guard(library.books()[0].id, 30)
    book = better_parser()
    assert library.text(book) == STORY.decode()
    assert library.add("b.txt", data=STORY + b"\r\n")[0].book.id == book and len(library.books()) == 1
