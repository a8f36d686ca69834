from core.books.cast_review import cast_questions
from support.family import STORY, roles_to

HOME = {"Mr. Grey": "father", "Mrs. Grey": "mother", "Cora Grey": "sister"}


def test_a_family_is_solved_from_clues(greys):
    graph = greys.graph("Greys")
    assert roles_to(graph, "Ann") == HOME | {"Mr. Holt": "husband"}
    assert roles_to(graph, "Mr. Holt") == {
        "Ann Grey": "wife",
        "Mr. Grey": "father-in-law",
        "Mrs. Grey": "mother-in-law",
        "Cora Grey": "sister-in-law",
    }
    for tie in (relation for relation in graph.relations if relation.role):
        assert tie.inferred and tie.evidence and all(STORY[s.start : s.end] == s.text for s in tie.evidence)


def test_neither_a_marriage_nor_a_married_name_shows_before_its_time(greys):
    assert roles_to(greys.graph("Greys", until=STORY.index("The wedding")), "Ann") == HOME
    assert "Mrs. Holt" not in greys.graph("Greys", until=STORY.index("In the autumn")).by_form
    assert "Mrs. Holt" in greys.graph("Greys").by_form["Ann"].aliases


def test_a_readers_tie_outranks_the_rules_and_others_follow_from_it(greys):
    view = greys.view("Greys", STORY.index("Chapter 2"))
    greys.corrections(view).relate(view.graph.by_form["Mr. Holt"], "son", view.graph.by_form["Mrs. Grey"], (0, 9))
    assert roles_to(greys.graph("Greys", until=view.until), "Ann") == HOME | {"Mr. Holt": "brother"}


def test_a_tie_that_a_reader_rejects_is_not_inferred_again(greys):
    view = greys.view("Greys")
    tie = next(r for other, _, r in view.graph.relatives(view.graph.by_form["Ann"].id) if other.name == "Mr. Holt")
    greys.corrections(view).unrelate(tie)
    assert roles_to(greys.graph("Greys"), "Mr. Holt") == {}


def test_someones_wife_is_the_woman_who_is_named_as_that(library):
    text = "太郎は言った。太郎の細君は笑った。太郎の妻の春子は答えた。太郎の奥さんは黙った。\n" * 3
    graph = library.graph(library.add("a.txt", data=text.encode())[0].book.id)
    assert sorted(graph.by_form["春子"].aliases) == ["太郎の奥さん", "太郎の細君"]


def test_confirming_a_married_name_does_not_make_a_stepmother_a_mother(library):
    text = STORY.replace("Mr. Holt called", "Mr. Holt's son Ben said no. Mr. Holt called")
    view = library.view(library.add("a.txt", data=text.encode())[0].book.id)
    (guess,) = (
        one for one in cast_questions(view) if not one.tie and "Mrs. Holt" in one.first.forms + one.second.forms
    )
    guess.answer(library.corrections(view), True)
    graph = library.graph(view.book.id)
    assert not graph.by_form["Ann"].guessed
    assert roles_to(graph, "Ben")["Mr. Holt"] == "father"
    assert roles_to(graph, "Ben").get("Ann Grey") != "mother"


def test_a_denial_made_later_in_the_book_is_not_listed_under_the_guard(greys):
    view = greys.view("Greys")
    greys.corrections(view).keep_apart(view.graph.by_form["Cora"], view.graph.by_form["Mrs. Grey"])
    assert len(greys.corrections(greys.view("Greys")).history()) == 1
    assert greys.corrections(greys.view("Greys", STORY.index("Chapter 2"))).history() == []
