import pytest

from core.base.kinship import Kin
from language.scenes import after_cast, clues
from support.docs import stated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("修平と春子は夫婦だった。", ("修平", "spouse", "春子")),
        ("修平と春子の兄妹が来た。", ("修平", "sibling", "春子")),
        ("修平は春子と結婚した。", ("修平", "spouse", "春子")),
        ("修平は春子を妻に迎えた。", ("修平", "spouse", "春子")),
        ("春子は修平に嫁入りした。", ("春子", "spouse", "修平")),
        ("啓介は笑った。啓介の正体は修平だった。", ("啓介", "same_as", "修平")),
        ("啓介は笑った。修平は啓介と名乗った。", ("修平", "same_as", "啓介")),
    ],
)
def test_stated_ties(text, expected):
    assert expected in stated(after_cast(text, "ja"))


@pytest.mark.parametrize(
    "text",
    [
        "修平と春子は夫婦ではない。",
        "修平と春子は兄妹のように育った。",
        "修平は春子と結婚したい。",
        "修平は春子と結婚しなかった。",
        "修平は春子と結婚したら困る。",
        "「修平は春子と結婚した」",
        "啓介は笑った。啓介の正体は修平ですか。",
    ],
)
def test_near_misses(text):
    ties = after_cast(text, "ja").ties
    assert [tie for tie in ties if isinstance(tie.kind, Kin) or tie.kind == "same_as"] == []


@pytest.mark.parametrize(
    ("text", "sign", "expected"),
    [
        ("修平は妹の春子と舟に乗った。", "apposition", [("春子", "younger sister", "修平")]),
        ("修平は妹と春子と舟に乗った。", "apposition", []),
        ("「兄さん、霧よ」と春子が言った。\n「うん」と修平が言った。", "called", [("修平", "elder brother", "春子")]),
        ("「兄さんの舟よ」と春子が言った。\n「うん」と修平が言った。", "called", []),
        ("「奥さん、霧だ」と修平が言った。\n「ええ」と春子が言った。", "called", []),
        ("春子は舟を降りた。修平は妹を待った。", "near", [("春子", "younger sister", "修平")]),
        ("春子は舟を降りた。修平は弟を待った。", "near", []),
    ],
)
def test_clues(text, sign, expected):
    assert clues(after_cast(text, "ja"), sign) == expected
