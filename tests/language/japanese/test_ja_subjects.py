import pytest

from language.scenes import after_cast, references
from support.docs import name_of, read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("春子は修平を見た。彼女は彼に言った。", [("彼女", "春子"), ("彼", "修平")]),
        ("春子は立った。帆を畳んだ。", [("", "春子")]),
        ("春子は立った。修平は帆を畳んだ。", []),
        ("春子は立った。\n「彼は来ない」", []),
        ("春子は彼岸を待った。", []),
    ],
)
def test_who_a_pronoun_or_an_omitted_subject_is(text, expected):
    assert references(after_cast(text, "ja"), "ja") == expected


def test_the_topic_outweighs_an_object():
    doc = read("啓介は笑った。修平は答えた。啓介は修平を見た。彼は黙った。", "ja")
    assert [name_of(doc, reference.figure) for reference in doc.references] == ["啓介"]


def test_a_topic_does_not_last_for_ever():
    text = "春子は立った。" + "潮が満ちて引いた。" * 40 + "帆を畳んだ。"
    assert references(after_cast(text, "ja"), "ja") == []


def test_a_bare_title_is_the_one_who_last_bore_it():
    text = "宮坂先生は笑った。先生は言った。篠原先生は笑った。先生は答えた。\n" * 2
    assert references(after_cast(text, "ja"), "ja") == [("先生", "宮坂先生"), ("先生", "篠原先生")] * 2
