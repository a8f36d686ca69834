import json

import pytest

from core.base.facts import Alias, Statement
from core.graph.drawing.network_picture import tooltip
from support.family import STORY
from support.guessed import OSUMI, WIFE, add_story

AUTUMN = "In the autumn Mrs. Holt wrote home."
WHERE = {"start": STORY.index(AUTUMN), "end": STORY.index(AUTUMN) + len(AUTUMN)}


@pytest.fixture
def book(greys):
    """Mrs. Holt is guessed to be Ann, and a model has read whose wife Mrs. Holt is."""
    book = greys.book("Greys").id
    guess = Alias("Mrs. Holt", "Ann", inferred=True, origin="quick")
    greys.store.put_facts(
        book, "1-test", [guess, Statement("Mrs. Holt", "spouse", "Mr. Holt", origin="model", **WHERE)]
    )
    return book


def notes(answer):
    return " ".join(map(str, answer.notes))


@pytest.mark.parametrize("question", ["Who is Mr. Holt's wife?", "Who is Ann's husband?", "Who is Mrs Holt's husband?"])
def test_an_answer_that_rests_on_a_guess_is_checked_only_once_that_is_confirmed(greys, book, question):
    answer = greys.ask(question)
    assert answer.status == "unverified" and "“Mrs. Holt” is another name of Ann Grey is a guess" in notes(answer)
    greys.corrections(greys.view(book)).confirm_name(greys.graph(book).by_form["Ann"], "Mrs. Holt")
    assert greys.ask(question).status == "answered"


def test_other_names_and_introductions_say_what_is_a_guess(greys, book):
    assert "Also called, by a guess: Mrs. Holt." in notes(greys.ask("Who is Mr. Holt's wife?"))
    assert "is a guess" in notes(greys.ask("Who is Mrs. Holt?"))
    assert "is a guess" not in notes(greys.ask("Who is Ann?"))


def test_a_count_leaves_guessed_names_out(greys, book):
    ann = greys.graph(book).by_form["Ann"]
    answer = greys.ask('How many times does "Ann" appear?')
    assert f"named {ann.mentions - 2} times" in answer.answer and "Not counted" in notes(answer)
    assert "Ann" not in greys.ask('How many times does "Mrs. Holt" appear?').answer


def test_tooltips_and_exports_mark_a_guess(library):
    view = library.view(add_story(library))
    assert tooltip(view.graph.by_form[OSUMI]) == f"{OSUMI} / {WIFE} (?)"
    assert [WIFE] in [entity["guessed"] for entity in json.loads(view.export("json"))["entities"]]
    assert '<data key="guessed">&#28304;' in view.export("graphml")
    assert any(mark in view.export("html") for mark in (f"{WIFE} (?)", json.dumps(f"{WIFE} (?)")[1:-1]))
