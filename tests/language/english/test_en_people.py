import pytest

from language.scenes import everyone_speaks, figure_called
from support.docs import people, read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We met Mr. Garrod.", [["Mr. Garrod"]]),
        ("Then Tessa laughed. Then Tessa nodded.", [["Tessa"]]),
        ("Then Ivor rowed out. Then Ivor fished.", [["Ivor"]]),
        ("We met Mr. Garrod. We dined with the Garrods.", [["Mr. Garrod"]]),
        ("Then the Duchess rowed. We thanked the Duchess.", [["Duchess"]]),
        ("It was the miller who rowed. We paid the miller, and the miller left.", [["miller"]]),
        ("We paid the miller.", []),
        ("“It leaks, Sir.”\n“It sinks, Sir.”", []),
        ("We lodged at Saltby. We fished near Saltby.", []),
        ("Then Brindle Hall looked grim. We saw Brindle Hall's roof.", []),
    ],
)
def test_who_is_a_person(text, expected):
    assert people(read(text, "en")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We lodged at Saltby. We fished near Saltby.", {"Saltby"}),
        ("We saw Brindle Hall. We sold Brindle Hall.", {"Brindle Hall"}),
        ("We lodged at Saltby.", set()),
        ("We stared at Mr. Garrod. We shouted at Mr. Garrod.", set()),
    ],
)
def test_places(text, expected):
    assert {m.form for m in read(text, "en").mentions if m.figure and m.figure.type == "place"} == expected


@pytest.mark.parametrize(
    ("name", "sex", "standing"),
    [
        ("Mr. Garrod", "m", "head"),
        ("Captain Garrod", "m", "head"),
        ("Mrs. Garrod", "f", "matron"),
        ("Lady Garrod", "f", "matron"),
        ("Miss Garrod", "f", "junior"),
    ],
)
def test_what_a_title_shows(name, sex, standing):
    figure = figure_called(read(everyone_speaks([name], "en"), "en"), name)
    assert (figure.sex, figure.standing, figure.surname) == (sex, standing, "Garrod")


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Then Quenby said that she was wet.\n", "f"),
        ("Then Quenby said that he was wet.\n", "m"),
        ("Then Quenby said that it was wet.\n", ""),
    ],
)
def test_sex_by_the_pronouns_that_follow(sentence, expected):
    figure = figure_called(read(sentence * 3, "en"), "Quenby")
    assert (figure.sex, figure.sex_is_stated) == (expected, False)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I tarred the skiff.\n", True),
        ("“I tarred the skiff.”\n", False),
    ],
)
def test_only_the_narration_shows_a_narrator(sentence, expected):
    assert bool(read(sentence * 6, "en").narrators) is expected
