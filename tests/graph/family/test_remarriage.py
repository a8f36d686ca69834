import pytest

from support.family import roles_to
from support.graphs import graph_of

WIDOWER = """Mr. Sam Thorne said that he was poor. In the spring Sam Thorne married Lily Marsh.
Miss Lily Marsh said that she was happy. Lily died in the winter. Sam wept, for he was alone.
Two years later Sam Thorne married Rose Whitlock. Rose Whitlock said that she was cold. Rose smiled to herself.
Rose said that she would stay. Rose laughed, and she sang.
"""
CHILDREN = """Then Davy said that he was cold. Davy was Sam's son. Davy was Lily's son.
Davy's stepmother, Rose, was kind.
Then Kitty said that she was glad. Kitty was Rose's daughter. Kitty was Sam's daughter. Then Kitty ran, and Davy ran.
"""
WIVES = """Miss Anna Reed said that she was tired. Miss Beth Cole said that she was not.
In June Anna Reed married Beth Cole. Then Tim said that he was hungry. Tim was Anna's son. Tim was Beth's son.
"""
SECOND_WIFE = """太郎は笑った。春子は答えた。太郎は春子と結婚した。春子は言った。翌年、春子は死んだ。
秋子は笑った。太郎は秋子と再婚した。秋子は言った。秋子は黙った。秋子は答えた。
"""


def stated_roles(graph, name):
    return {other.name: kin.role for other, kin, tie in graph.relatives(graph.by_form[name].id) if not tie.inferred}


@pytest.mark.parametrize(
    ("text", "question", "reply"),
    [
        (WIDOWER, "Whom did Sam marry?", "Lily Marsh, Rose Whitlock"),
        (WIDOWER, "Who is Sam's wife?", "Lily Marsh, Rose Whitlock"),
        (SECOND_WIFE, "太郎の妻は誰？", "春子、秋子"),
    ],
)
def test_both_marriages_are_given_in_order(library, text, question, reply):
    assert not any(tie.inferred for tie in graph_of(library, text).relations if tie.type == "spouse")
    assert library.ask(question).answer == reply


def test_each_child_keeps_its_own_mother(library):
    graph = graph_of(library, WIDOWER + CHILDREN)
    assert stated_roles(graph, "Davy") == {
        "Sam Thorne": "father",
        "Lily Marsh": "mother",
        "Rose Whitlock": "stepmother",
    }
    assert stated_roles(graph, "Kitty") == {"Sam Thorne": "father", "Rose Whitlock": "mother"}
    assert "Lily Marsh" not in roles_to(graph, "Kitty")


def test_two_women_marry_and_are_both_mothers(library):
    graph = graph_of(library, WIVES)
    assert stated_roles(graph, "Anna") == {"Beth Cole": "wife", "Tim": "son"}
    assert stated_roles(graph, "Tim") == {"Anna Reed": "mother", "Beth Cole": "mother"}


def test_a_bride_does_not_marry_the_village_that_she_goes_to(library):
    text = "春子は笑った。春子は答えた。\n春子が山田へ嫁いで来たのは春だった。山田の坂は長い。山田の家は古い。\n" * 3
    assert [tie for tie in graph_of(library, text).relations if tie.type == "spouse"] == []


def test_what_a_reader_calls_a_place_has_no_family(library):
    book = graph_of(library, WIVES).book
    library.corrections(library.view(book)).retype(library.graph(book).by_form["Beth"], "place")
    assert roles_to(library.graph(book), "Beth") == {}


@pytest.mark.parametrize(
    "sentence",
    [
        "If Sam Thorne had married Rose Whitlock, he would be rich.",
        "Had Sam Thorne married Rose Whitlock, he would be rich.",
        "Nobody believed that Sam Thorne married Rose Whitlock.",
        "The gossips said that Sam Thorne had married Rose Whitlock, but it was false.",
        "Then Sam Thorne married Rose Whitlock and Davy Cole in his church.",
    ],
)
def test_a_marriage_that_is_only_supposed_is_not_stated(library, sentence):
    text = WIDOWER.replace("Two years later Sam Thorne married Rose Whitlock.", sentence)
    assert stated_roles(graph_of(library, text), "Sam") == {"Lily Marsh": "wife"}
