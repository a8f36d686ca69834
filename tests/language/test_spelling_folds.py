import pytest

from core.language.spelling_folds import fold, fold_query, has_kana


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ferry ÉCLAIR", "ferry éclair"),
        ("カモメ", "かもめ"),
        ("舊い燈臺", "旧い灯台"),
        ("ＡＢ１２", "ab12"),
        ("ｶﾓﾒ", "かもめ"),
        ("ゐヱ", "いえ"),
        ("it’s", "it's"),
    ],
)
def test_spellings_that_fold_together(text, expected):
    assert fold(text) == expected


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("かき", "かぎ"),
        ("きよう", "きょう"),
        ("橋", "箸"),
        ("rose", "rosé"),
    ],
)
def test_spellings_that_stay_apart(one, other):
    assert fold(one) != fold(other)


@pytest.mark.parametrize(
    "text",
    [
        "İzmir",
        "ﬁg",
        "ｶﾞﾗｽ",
        "㍍𠮷",
    ],
)
def test_folding_keeps_every_offset(text):
    assert len(fold(text)) == len(text)


def test_a_query_also_joins_voiced_marks():
    assert fold_query("ｶﾞﾗｽ") == "がらす"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("かもめ", True),
        ("鴎ノ巣", True),
        ("灯台", False),
        ("gull", False),
    ],
)
def test_kana(text, expected):
    assert has_kana(text) is expected
