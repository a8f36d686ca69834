import pytest

from core.language import language_named

JAPANESE = language_named("ja")


@pytest.mark.parametrize(
    ("numeral", "expected"),
    [
        ("12", 12),
        ("１２", 12),
        ("二十三", 23),
        ("千五百", 1500),
        ("三万二千", 32000),
        ("霧", None),
        ("", None),
    ],
)
def test_numbers(numeral, expected):
    assert JAPANESE.number(numeral) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("櫂が四十二本", [("四十二", 42)]),
        ("3万円と五百円", [("3万", 30000), ("五百", 500)]),
        ("櫂が42本", []),
    ],
)
def test_amounts(text, expected):
    assert [(text[start:end], value) for start, end, value in JAPANESE.amounts(text)] == expected


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("第三章", 3),
        ("（四）", 4),
        ("その五", 5),
        ("十二　引き潮", 12),
        ("七", 7),
        ("三人の船頭", None),
        ("第十二版の序", None),
        ("引き潮", None),
    ],
)
def test_chapter_numbers(heading, expected):
    assert JAPANESE.chapter_number(heading) == expected
