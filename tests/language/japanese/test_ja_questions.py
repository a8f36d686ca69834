import pytest

from core.language import asked_in, language_named
from core.language.spelling_folds import fold

JAPANESE = language_named("ja")
WORDINGS = JAPANESE.wordings


def parts(patterns, question):
    return next((found.groupdict() for pattern in patterns if (found := pattern.fullmatch(question))), None)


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
    ("question", "expected"),
    [
        ("春子の母は誰ですか", {"name": "春子", "kin": "母"}),
        ("修平のお姉さんの名前を教えて", {"name": "修平", "kin": "姉"}),
        ("春子は誰と結婚しましたか", {"name": "春子"}),
        ("春子の母はどこですか", None),
        ("春子の母校は何ですか", None),
    ],
)
def test_family(question, expected):
    assert parts(WORDINGS.family, question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("春子と修平の関係は", {"first": "春子", "second": "修平"}),
        ("春子は修平の何にあたりますか", {"first": "春子", "second": "修平"}),
        ("春子と修平の行き先は", None),
    ],
)
def test_related(question, expected):
    assert parts(WORDINGS.related, question) == expected


@pytest.mark.parametrize(
    ("kind", "question", "near_miss"),
    [
        ("recap", "ここまでのあらすじは", "ここまでの運賃は"),
        ("recap", "#では何が起きた", "#では誰が起きた"),
        ("ending", "結末はどうなりますか", "最後の客は誰ですか"),
        ("cast", "主な登場人物は", "主な登場人物の年齢は"),
        ("who", "春子ってどんな人", "主人公は誰"),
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
