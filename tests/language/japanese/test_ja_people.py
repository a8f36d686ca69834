import pytest

from language.scenes import everyone_speaks, figure_called
from support.docs import read


@pytest.mark.parametrize(
    ("name", "expected", "is_stated"),
    [
        ("春子", "f", False),
        ("お律", "f", False),
        ("修平", "m", False),
        ("宮坂君", "m", False),
        ("宮坂夫人", "f", True),
        ("宮坂大佐", "m", True),
        ("船長", "", False),
    ],
)
def test_sex(name, expected, is_stated):
    (figure,) = {mention.figure for mention in read(everyone_speaks([name], "ja"), "ja").mentions}
    assert (figure.sex, figure.sex_is_stated) == (expected, is_stated)


@pytest.mark.parametrize(
    ("name", "surname", "given"),
    [
        ("宮坂修平", "宮坂", "修平"),
        ("宮坂先生", "宮坂", ""),
        ("マルコ・ロベルト", "ロベルト", "マルコ"),
        ("船頭", "", ""),
    ],
)
def test_the_parts_of_a_name(name, surname, given):
    figure = figure_called(read(everyone_speaks([name], "ja"), "ja"), name)
    assert (figure.surname, figure.given) == (surname, given)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("釧路へ行った。釧路で降りた。", {"釧路"}),
        ("釧路へ行った。", set()),
        ("港へ行った。港で降りた。", set()),
    ],
)
def test_places(text, expected):
    assert {m.form for m in read(text, "ja").mentions if m.figure and m.figure.type == "place"} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("僕は舟を漕いだ。\n" * 10, True),
        ("「僕は舟を漕いだ」\n" * 10, False),
        ("僕は舟を漕いだ。\n" * 4 + "潮が満ちて引いた。\n" * 40, False),
        ("自分は舟を漕いだ。\n" * 6, False),
    ],
)
def test_a_narrator_is_present_throughout_the_narration(text, expected):
    assert bool(read(text, "ja").narrators) is expected
