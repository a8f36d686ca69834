import pytest

from core.language import asked_in, language_named

WORDINGS = language_named("en").wordings


@pytest.mark.parametrize(
    "question",
    [
        "Who is Tessa?",
        "How often does 「かもめ」 occur?",
    ],
)
def test_a_question_is_english_whatever_it_quotes(question):
    assert asked_in(question)[0].code == "en"


@pytest.mark.parametrize(
    ("kind", "question", "near_miss"),
    [
        ("recap", "what has happened so far", "why has tessa happened to come"),
        ("recap", "give me a short summary of #", "give me a reason"),
        ("ending", "how does the story end", "how does the race end"),
        ("latest_chapter", "the latest chapter", "the first chapter"),
    ],
)
def test_whole_questions(kind, question, near_miss):
    pattern = getattr(WORDINGS, kind)
    assert pattern.fullmatch(question)
    assert not pattern.fullmatch(near_miss)


@pytest.mark.parametrize(
    ("kind", "text", "near_miss"),
    [
        ("whole_story", "what is the moral of the story", "what is the point of the spear"),
        ("hero", "who is the heroine", "where is the heron"),
        ("comparing", "how do the two books differ", "who bothers tessa"),
        ("about_wording", "how often is that word used", "how often is that sword used"),
        ("cannot_tell", "the passages do not say", "tessa does not say goodbye"),
    ],
)
def test_telling_words(kind, text, near_miss):
    pattern = getattr(WORDINGS, kind)
    assert pattern.search(text)
    assert not pattern.search(near_miss)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Where does she row?", "Where does Tessa row?"),
        ("Where is her skiff?", "Where is Tessa's skiff?"),
        ("Who rows with her?", "Who rows with Tessa?"),
        ("her mother?", "Who is Tessa's mother?"),
        ("Why?", "Tessa: Why?"),
    ],
)
def test_a_follow_up_is_made_whole(question, expected):
    assert WORDINGS.about("Tessa", question, WORDINGS.pronoun.search(question)) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Why does Tessa thank Mr. Garrod?", ["Tessa", "Garrod"]),
        ("Who rows on Monday?", []),
        ("Who Tars The Skiff?", []),
    ],
)
def test_names_taken_for_granted(question, expected):
    assert WORDINGS.proper_names(question) == expected
