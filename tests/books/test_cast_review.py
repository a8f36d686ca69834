import pytest

from benchmarks.quality.review import review
from core.base.facts import PossibleAlias
from core.books.cast_review import cast_questions
from core.books.review_sentences import examples_for
from support.family import STORY
from support.guessed import OSUMI, WIFE, add_story

SIBLINGS = "Mr. Grey said that he was cold. Miss Grey said that she was not.\n" * 6
OFFERED = ("源吉の兄", "平助さん")


def with_an_offer(library):
    book = add_story(library)
    library.store.put_facts(book, "1-test", [PossibleAlias(*OFFERED, origin="quick", start=5, end=9)])
    return book


def names(question):
    return {question.first.forms[0], question.second.forms[0]}


def asked(view, *wanted):
    return next((one for one in cast_questions(view) if names(one) == set(wanted)), None)


@pytest.mark.parametrize("yes", [True, False])
@pytest.mark.parametrize("kind", ["merge", "guess", "tie"])
def test_an_answered_question_is_not_asked_again_until_it_is_undone(greys, kind, yes):
    book, pair = {
        "merge": lambda: (with_an_offer(greys), OFFERED),
        "guess": lambda: (add_story(greys), (WIFE, OSUMI)),
        "tie": lambda: (greys.add("a.txt", data=SIBLINGS.encode())[0].book.id, ("Mr. Grey", "Miss Grey")),
    }[kind]()
    view = greys.view(book)
    question = asked(view, *pair)
    assert (bool(question.tie), question.is_a_guess) == (kind == "tie", kind == "guess")
    keys = {question.answer(greys.corrections(view), yes) for _ in range(2)}
    after = greys.view(book)
    first, second = (after.graph.by_form[name] for name in pair)
    if kind == "tie":
        assert any(r.origin == "user" for r in after.graph.between(first.id, second.id)) == yes
    else:
        assert (first.id == second.id) == yes and not first.guessed
    assert question.id not in {one.id for one in cast_questions(after)}
    (key,) = keys
    greys.corrections(after).undo(key)
    assert cast_questions(greys.view(book)) == cast_questions(view)


def test_each_name_is_marked_in_a_sentence_of_its_own(greys):
    view = greys.view("Greys")
    for question in cast_questions(view):
        first, second = examples_for(view, question)
        assert first.sentence != second.sentence
        for side, example in ((question.first, first), (question.second, second)):
            assert view.text[slice(*example.name)] in side.forms
            assert example.sentence.start <= example.name[0] < example.sentence.end


@pytest.mark.parametrize("until", [0, 30, STORY.index("Chapter 2")])
def test_no_question_reaches_beyond_the_guard(greys, until):
    view = greys.view("Greys", until)
    for question in cast_questions(view):
        assert "Mrs. Holt" not in names(question)
        assert all(example.sentence.end <= until for example in examples_for(view, question))


def test_two_who_are_plainly_two_are_not_asked_about(library):
    assert asked(library.view(add_story(library)), "源吉", OSUMI) is None
    view = library.view(library.add("a.txt", data=SIBLINGS.encode())[0].book.id)
    assert all(question.tie for question in cast_questions(view))


def test_ten_answers_give_each_person_one_node(greys):
    people = {"Ann Grey": ["Mrs. Holt"], "Cora Grey": [], "Mr. Grey": [], "Mrs. Grey": [], "Mr. Holt": []}
    gold = {"characters": [{"name": name, "aliases": others} for name, others in people.items()], "relations": []}
    review(greys, greys.book("Greys").id, gold)
    graph = greys.graph("Greys")
    assert len(graph.characters) == len(people) and graph.by_form["Mrs. Holt"] is graph.by_form["Ann"]
