import pytest

from support.docs import people, read, references, speakers, stated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("雨だ。傘は？ない！", ["雨だ。", "傘は？", "ない！"]),
        ("「帰る。」と言った。\n夜だ", ["「帰る。」と言った。", "夜だ"]),
    ],
)
def test_sentences(text, expected):
    assert [text[start:end] for start, end in read(text, "ja").sentences] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("「『雪』を読んだ」と言った。", [("「『雪』を読んだ」", True)]),
        ("宿の名は「松風」という看板にあった。", [("「松風」", False)]),
        ("「行こう」太郎は立った。", [("「行こう」", True)]),
        ("「長い話だ。\n「続きだ」", [("「長い話だ。", True), ("「続きだ」", True)]),
    ],
)
def test_quotations(text, expected):
    assert [(text[q.start : q.end], q.is_speech) for q in read(text, "ja").quotations] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("お春さんは言った。", [("お春さん", "お春", True)]),
        ("太郎たちの船", [("太郎", "太郎", False), ("船", "船", False)]),
    ],
)
def test_mentions(text, expected):
    assert [(m.form, m.core, m.acts) for m in read(text, "ja").mentions] == expected


@pytest.mark.parametrize(
    "expected",
    [
        [["太郎", "山田", "山田太郎"]],
        [["お春", "春子", "春子さん"]],
        [["山田"], ["山田の奥さん", "山田の細君", "山田夫人"]],
        [["健ちゃん", "健太郎"]],
        [["Ｍ"]],
        [["太郎", "山田太郎"], ["山田次郎", "次郎"]],
    ],
)
def test_people(expected):
    text = "".join(f"{name}は言った。\n" for group in expected for name in group) * 6
    assert people(read(text, "ja")) == sorted(expected)


def test_words_that_only_look_like_names_are_no_people():
    text = "二十八\n太郎は言った。太郎は高田へ行き、高田で答えた。\n" * 3
    assert people(read(text, "ja")) == [["太郎"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("春子は太郎を見た。彼女は彼に言った。", [("彼女", "春子"), ("彼", "太郎")]),
        ("春子は立った。窓を開けた。", [("", "春子")]),
    ],
)
def test_subjects(text, expected):
    assert references(read(text, "ja", cast=True), "ja") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("「行こう」と春子が言った。", ["春子"]),
        ("春子は、\n「行こう」\nと言った。", ["春子"]),
        ("「行こう」\n春子はこう言って立った。", ["春子"]),
        ("「行こう」と言うと、太郎は立った。", ["春子"]),
        (
            "「行こう」と春子が言った。\n「いやだ」と太郎が言った。\n「なぜ」\n「雨だ」",
            ["春子", "太郎", "春子", "太郎"],
        ),
        ("「太郎さん、来て」\n「なぜ」", ["春子", "太郎"]),
        ("「太郎や、おいで」\n「なぜ」", ["春子", "太郎"]),
        ("「春子や、おいで」\n「なぜ」", ["太郎", "春子"]),
    ],
)
def test_speakers(text, expected):
    assert speakers(read(text, "ja", cast=True)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("太郎の妻の春子は笑った。", [("春子", "wife", "太郎")]),
        ("春子は太郎の姉である。", [("春子", "elder sister", "太郎")]),
        ("太郎には春子という妹があった。", [("春子", "younger sister", "太郎")]),
        ("太郎の母は、名を春子といった。", [("春子", "mother", "太郎")]),
        ("太郎は春子と結婚した。", [("太郎", "spouse", "春子"), ("太郎", "結婚する", "春子")]),
        ("太郎は春子を助けた。", [("太郎", "助ける", "春子")]),
        ("太郎は春子と結婚したい。", []),
        ("春子は太郎の姉ですか。", []),
    ],
)
def test_ties(text, expected):
    assert stated(read(text, "ja", cast=True)) == expected
