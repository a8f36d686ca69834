import pytest

from core.language import asked_in, language_named
from core.language.spelling_folds import fold

JAPANESE = language_named("ja")
WORDINGS = JAPANESE.wordings


@pytest.mark.parametrize(
    "question",
    [
        "Tessaは誰？",
        "登場人物",
        "「tar」は何回？",
    ],
)
def test_a_question_is_japanese_whatever_it_quotes(question):
    assert asked_in(question)[0].code == "ja"


@pytest.mark.parametrize(
    ("kind", "question", "near_miss"),
    [
        ("recap", "ここまでのあらすじは", "ここまでの運賃は"),
        ("recap", "#では何が起きた", "#では誰が起きた"),
        ("ending", "結末はどうなりますか", "最後の客は誰ですか"),
    ],
)
def test_whole_questions(kind, question, near_miss):
    pattern = getattr(WORDINGS, kind)
    assert pattern.fullmatch(question)
    assert not pattern.fullmatch(near_miss)


@pytest.mark.parametrize(
    ("kind", "text", "near_miss"),
    [
        ("whole_story", "この話のテーマは", "春子が立った舞台はどこ"),
        ("pronoun", "彼はどこへ行った", "彼岸はいつ"),
        ("about_wording", "霧という言葉は何回", "霧は何回出た"),
        ("cannot_tell", "本文には書かれていません。", "春子は泳ぎができません。"),
    ],
)
def test_telling_words(kind, text, near_miss):
    pattern = getattr(WORDINGS, kind)
    assert pattern.search(fold(text))
    assert not pattern.search(fold(near_miss))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("彼女はどこへ行った？", "春子はどこへ行った？"),
        ("その母は？", "春子の母は？"),
        ("年齢は？", "春子の年齢は？"),
    ],
)
def test_a_follow_up_is_made_whole(question, expected):
    assert WORDINGS.about("春子", question, WORDINGS.pronoun.search(question)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("春子さん", "春子"),
        ("お律さん", "お律さん"),
        ("奥様", "奥様"),
    ],
)
def test_a_name_without_its_honorific(name, expected):
    assert JAPANESE.bare_name(name) == expected
