import pytest

from language.scenes import after_cast, references


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tessa met Colin. She gave him his oar.", [("She", "Tessa"), ("him", "Colin"), ("his", "Colin")]),
        ("Colin thanked Tessa. She blushed.", [("She", "Tessa")]),
        ("Mr. Garrod came aboard. Colin thanked him.", [("him", "Mr. Garrod")]),
        ("“My skiff is sound,” said Colin.", [("My", "Colin")]),
        ("“Tessa, your skiff leaks,” said Colin.", [("your", "Tessa")]),
        ("Mr. Garrod left.\n“He is late,” said Colin.", [("He", "Mr. Garrod")]),
        ("My skiff leaked.", []),
        ("The heron shed a feather here.", []),
    ],
)
def test_who_a_pronoun_is(text, expected):
    assert references(after_cast(text, "en"), "en") == expected


def test_the_latest_subject_outweighs_someone_named_often_but_earlier():
    text = "The tide rose and fell.\n" * 30 + "Mr. Garrod came aboard. He coughed."
    assert references(after_cast(text, "en"), "en") == [("He", "Mr. Garrod")]


def test_someone_long_unnamed_is_forgotten():
    text = "The tide rose and fell.\n" * 800 + "She rowed."
    assert references(after_cast(text, "en"), "en") == []


def test_the_latest_subject_outweighs_someone_named_often_just_before():
    text = "Colin rowed. Colin bailed. Colin swore. Colin rested a while. Mr. Garrod came aboard. He coughed."
    assert references(after_cast(text, "en"), "en") == [("He", "Mr. Garrod")]
