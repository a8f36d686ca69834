import pytest

from core.language.quote_locating import locate, places_of
from core.language.spelling_folds import fold

TEXT = (
    "She tarred the skiff, and then--at dusk--\nshe mended the nets. "
    "燈臺のカモメは、朝から鳴いた。She tarred the skiff again."
)


@pytest.mark.parametrize(
    ("quote", "expected"),
    [
        ("THE SKIFF and then at dusk", ["the skiff, and then--at dusk"]),
        ("at dusk, she mended", ["at dusk--\nshe mended"]),
        ("灯台のかもめは朝から", ["燈臺のカモメは、朝から"]),
        ("tarred the skiff ... mended the nets", ["tarred the skiff", "mended the nets"]),
        ("燈臺のカモメ（中略）鳴いた", ["燈臺のカモメ", "鳴いた"]),
    ],
)
def test_what_a_quote_finds(quote, expected):
    assert [TEXT[start:end] for start, end in locate(quote, fold(TEXT))] == expected


@pytest.mark.parametrize(
    "quote",
    [
        "he tarred the skiff",
        "mended the net",
        "she painted the skiff",
        "mended the nets ... then at dusk",
        "dusk",
        "朝",
        "...",
        "",
    ],
)
def test_near_misses(quote):
    assert locate(quote, fold(TEXT)) == []


def test_the_parts_of_a_quote_must_be_close_together():
    text = "she tarred the skiff " + "and waited " * 60 + "she mended the nets"
    assert locate("tarred the skiff ... mended the nets", text) == []


def test_a_likely_place_is_tried_first():
    first, second = places_of("tarred the skiff", fold(TEXT))
    assert locate("tarred the skiff", fold(TEXT)) == [first]
    assert locate("tarred the skiff", fold(TEXT), [(first[1], len(TEXT))]) == [second]
