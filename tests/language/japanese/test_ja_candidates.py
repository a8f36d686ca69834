import pytest

from language.scenes import everyone_speaks, figure_called
from support.docs import people, read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("修平は笑った。" * 2, ["修平"]),
        ("宮坂修平の舟だ。", ["宮坂修平"]),
        ("船頭は笑った。" * 2, ["船頭"]),
        ("運転手は笑った。" * 2, ["運転手"]),
        ("狐は笑った。" * 2, ["狐"]),
        ("お律は笑った。" * 2, ["お律"]),
        ("ゾルネクは笑った。" * 2, ["ゾルネク"]),
        ("薬缶は笑った。" * 4, ["薬缶"]),
        ("森さんは笑った。森へ行き、森で休んだ。" * 2, ["森さん"]),
        ("二十八\n修平は言った。修平は釧路へ行き、釧路で答えた。\n" * 3, ["修平"]),
    ],
)
def test_words_used_as_people(text, expected):
    assert people(read(text, "ja")) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "船頭は笑った。",
        "船頭を雇った。" * 4,
        "狐を描いた。" * 4,
        "薬缶は笑った。" * 2,
        "薬缶が沸いた。" * 6,
        "ゾルネクを買った。" * 4,
        "お料理が並んだ。" * 4,
        "二人は笑った。" * 6,
        "相手は笑った。" * 6,
        "笑顔が答えた。" * 6,
    ],
)
def test_near_misses(text):
    assert people(read(text, "ja")) == []


def test_a_word_stuck_to_a_known_name_is_no_part_of_it():
    text = "春子は笑った。" * 4 + "妹春子は答えた。"
    assert people(read(text, "ja")) == [["春子"]]


def test_a_name_outweighs_a_role_and_a_role_a_word_for_anyone():
    doc = read(everyone_speaks(["修平", "船頭", "客"], "ja"), "ja")
    name, role, anyone = (figure_called(doc, form).weight for form in ("修平", "船頭", "客"))
    assert name > role > anyone
