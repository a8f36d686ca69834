import pytest

from core.language import language_named
from language.scenes import everyone_speaks
from support.docs import people, read


def grouped(groups):
    return people(read(everyone_speaks([name for group in groups for name in group], "ja"), "ja"))


@pytest.mark.parametrize(
    "forms",
    [
        ["修平", "宮坂", "宮坂修平"],
        ["お律", "律子", "律子さん"],
        ["健ちゃん", "健太郎"],
        ["宮坂", "宮坂先生"],
        ["マルコ", "マルコ・ロベルト"],
        ["マルコ", "マルコ＝ロベルト"],
        ["Ｍ"],
    ],
)
def test_forms_of_one_name(forms):
    assert grouped([forms]) == [sorted(forms)]


@pytest.mark.parametrize(
    "groups",
    [
        [["宮坂"], ["宮坂の奥さん", "宮坂の細君", "宮坂夫人"]],
        [["修平", "宮坂修平"], ["啓介", "宮坂啓介"]],
        [["宮坂修平"], ["篠原修平"]],
        [["宮坂少年"], ["宮坂老人"]],
        [["浩ちゃん"], ["浩太郎"], ["浩平"]],
        [["春子"], ["夏子"]],
    ],
)
def test_names_that_stay_apart(groups):
    assert grouped(groups) == sorted(map(sorted, groups))


def test_names_that_share_sentences_are_two_people():
    text = "宮坂は言った。宮坂修平は答えた。宮坂は宮坂修平を見た。\n" * 4
    assert people(read(text, "ja")) == [["宮坂"], ["宮坂修平"]]


def test_a_role_is_the_one_whom_it_introduces():
    text = "船頭の修平は笑った。\n" + everyone_speaks(["船頭", "修平"], "ja")
    assert people(read(text, "ja")) == [["修平", "船頭"]]


@pytest.mark.parametrize(
    ("reading", "expected"),
    [
        ("のりこ", [["ノリコ", "律子"]]),
        ("りつこ", [["ノリコ"], ["律子"]]),
    ],
)
def test_a_name_in_kana_is_the_one_that_is_read_so(reading, expected):
    text = everyone_speaks(["律子", "ノリコ"], "ja")
    ruby = [(0, len("律子"), reading)]
    assert people(language_named("ja").read(text, ruby)) == expected


def test_two_given_names_written_together_are_no_full_name():
    text = everyone_speaks(["修平", "啓介"] * 2, "ja") + "修平啓介の二人は歩いた。\n宮坂啓介は来た。\n"
    assert ["啓介", "宮坂啓介"] in people(read(text, "ja"))


def test_a_katakana_name_that_is_written_out_once_is_joined():
    text = "剣士のミルフェ・アストリアが来た。\n" + everyone_speaks(["ミルフェ"], "ja")
    assert ["ミルフェ", "ミルフェ・アストリア"] in people(read(text, "ja"))
