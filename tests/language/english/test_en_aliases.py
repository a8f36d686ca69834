import pytest

from language.scenes import everyone_speaks
from support.docs import name_of, people, read


def grouped(groups):
    return people(read(everyone_speaks([name for group in groups for name in group], "en"), "en"))


@pytest.mark.parametrize(
    "forms",
    [
        ["Miss Garrod", "Tessa", "Tessa Garrod"],
        ["Garrod", "Mr. Garrod"],
        ["Captain Garrod", "Captain Ivor Garrod", "Ivor"],
        ["Sir Ivor", "Sir Ivor Garrod"],
        ["Miss Tessa", "Tessa"],
        ["Aunt Garrod", "Mrs. Garrod"],
        ["Maddie", "Madeline"],
        ["Gwen", "Gwendolyn"],
        ["Gertrude", "Trudy"],
        ["Mr. Garrod", "Mr.\u00a0Garrod"],
        ["Doctor Garrod", "Dr. Garrod"],
        ["TESSA GARROD", "Tessa", "Tessa Garrod"],
        ["Boris Ilyich", "Boris Ilyich Vetrov", "Borya", "Vetrov"],
    ],
)
def test_forms_of_one_name(forms):
    assert grouped([forms]) == [forms]


@pytest.mark.parametrize(
    "groups",
    [
        [["Garrod", "Mr. Garrod"], ["Mrs. Garrod"]],
        [["Colin", "Colin Garrod"], ["Mr. Garrod"]],
        [["Mr. Colin Garrod"], ["Mrs. Colin Garrod"]],
        [["Miss Garrod"], ["Mrs. Garrod"]],
        [["Colin", "Colin Garrod"], ["Ivor", "Ivor Garrod"]],
        [["Colin Garrod"], ["Colin Varley"]],
        [["Nora"], ["Norah"]],
        [["Boris Ilyich"], ["Boris Petrovich"]],
        [["Baron Garrod"], ["Baroness Garrod"]],
        [["Mrs. Garrod"], ["Tessa", "Tessa Garrod"]],
    ],
)
def test_names_that_stay_apart(groups):
    assert grouped(groups) == groups


def test_a_short_name_that_keeps_meeting_the_long_one_is_someone_else():
    text = "So Gwen said no, and Gwendolyn said yes.\n" * 4
    assert people(read(text, "en")) == [["Gwen"], ["Gwendolyn"]]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("We met Miss Varley, now Mrs. Garrod.", [("Mrs. Garrod", "Miss Varley")]),
        ("We met Miss Varley, and Mrs. Garrod.", []),
    ],
)
def test_a_married_name_is_joined_only_where_the_book_says_so(sentence, expected):
    doc = read(sentence, "en")
    assert [(name_of(doc, same.figure), name_of(doc, same.other)) for same in doc.same] == expected


def offers(doc):
    return [{name_of(doc, same.figure), name_of(doc, same.other)} for same in doc.same if not same.sure]


def test_a_surname_that_may_be_the_sons_is_only_offered():
    doc = read(everyone_speaks(["Colin Garrod", "Colin", "Mr. Garrod"], "en"), "en")
    assert offers(doc) == [{"Colin Garrod", "Mr. Garrod"}]


def test_two_who_talk_to_each_other_are_not_even_offered():
    talk = "“Come in,” said Mr. Garrod.\n\n“No,” said Colin.\n\nThen Mr. Garrod and Colin Garrod went out.\n\n"
    doc = read(talk * 5, "en")
    assert people(doc) == [["Colin", "Colin Garrod"], ["Mr. Garrod"]]
    assert not doc.same


def test_a_sister_who_is_miss_by_her_given_name_is_not_the_eldest():
    text = everyone_speaks(["Tessa Garrod", "Tessa", "Miss Tessa", "Miss Tessa", "Miss Garrod"], "en")
    assert ["Miss Garrod"] in people(read(text, "en"))


def test_a_veto_holds_for_every_name_of_a_person():
    text = everyone_speaks(["Gwendolyn Garrod", "Gwendolyn", "Gwen"], "en")
    text += "So Gwen said no, and Gwendolyn said yes.\n" * 5
    assert people(read(text, "en")) == [["Gwen"], ["Gwendolyn", "Gwendolyn Garrod"]]


def test_a_signature_in_capitals_is_no_label():
    doc = read(everyone_speaks(["Tessa"], "en") + "They wrote to TESSA GARROD. TESSA GARROD laughed.\n", "en")
    assert people(doc) == [["TESSA GARROD", "Tessa"]]
    assert {use.figure.formal for use in doc.mentions if use.figure} == {""}


def test_a_namesake_who_is_met_late_and_elsewhere_is_not_joined():
    text = everyone_speaks(["Tessa"] * 60, "en") + "It rained.\n" * 300 + "Then Tessa Varley said no.\n" * 2
    assert people(read(text, "en")) == [["Tessa"], ["Tessa Varley"]]


def test_a_verb_in_a_title_is_no_part_of_a_name():
    doc = read("Tessa Frightens the Miller\n\n" + everyone_speaks(["Tessa"], "en"), "en")
    assert people(doc) == [["Tessa"]]
