import pytest

from core.language import language_named

ENGLISH = language_named("en")


@pytest.mark.parametrize(
    ("numeral", "expected"),
    [
        ("12", 12),
        ("21st", 21),
        ("Seven", 7),
        ("twenty-third", 23),
        ("XIV", 14),
        ("xc", 90),
        ("IIII", None),
        ("civil", None),
        ("twenty-odd", None),
        ("", None),
    ],
)
def test_numbers(numeral, expected):
    assert ENGLISH.number(numeral) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("forty-two oars", [("forty-two", 42)]),
        ("a hundred and six nets", [("a hundred and six", 106)]),
        ("two thousand three hundred eels", [("two thousand three hundred", 2300)]),
        ("three oars and nine nets", [("three", 3), ("nine", 9)]),
        ("someone often weighs a net", []),
    ],
)
def test_amounts(text, expected):
    assert [(text[start:end], value) for start, end, value in ENGLISH.amounts(text)] == expected


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Chapter 4", 4),
        ("CHAPTER IX. Low Water", 9),
        ("Chapter the Second", 2),
        ("Chapter Twenty-One", 21),
        ("7. Low Water", 7),
        ("Three Wet Sailors", None),
        ("I Buy a Skiff", None),
    ],
)
def test_chapter_numbers(heading, expected):
    assert ENGLISH.chapter_number(heading) == expected
