import pytest

from support.docs import read


def phrase_called(text, core):
    return next(phrase for phrase in read(text, "ja").mentions if phrase.core == core)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("お律さんは言った。", [("お律さん", "お律")]),
        ("修平君が来た。", [("修平君", "修平")]),
        ("修平たちの船", [("修平", "修平"), ("船", "船")]),
        ("翌朝修平は来た。", [("修平", "修平")]),
        ("マルコ・ロベルトが来た。", [("マルコ・ロベルト", "マルコ・ロベルト")]),
        ("春子・修平が来た。", [("春子", "春子"), ("修平", "修平")]),
        ("僕は漕いだ。", [("僕", "僕")]),
        ("僕たちは漕いだ。", []),
    ],
)
def test_phrases_and_their_cores(text, expected):
    assert [(phrase.form, phrase.core) for phrase in read(text, "ja").mentions] == expected


@pytest.mark.parametrize(
    ("sign", "text", "near_miss"),
    [
        ("subject", "修平が漕いだ。", "修平を待った。"),
        ("acts", "修平は笑った。", "修平は背が高い。"),
        ("acts", "「よし」と修平が手を振った。", "修平が来ると言った。"),
        ("acts", "修平は、\n「よし」", "修平は\n「よし」"),
        ("owns", "修平の顔が赤い。", "修平の番だ。"),
        ("introduced", "修平という男が来た。", "修平という字を書く。"),
        ("introduced", "船頭の修平が笑った。", "隣の修平が笑った。"),
        ("spoken", "「修平が来た」", "「おや」修平が来た。"),
    ],
)
def test_signs_of_a_person(sign, text, near_miss):
    assert getattr(phrase_called(text, "修平"), sign)
    assert not getattr(phrase_called(near_miss, "修平"), sign)
