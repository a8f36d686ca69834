import pytest

from language.scenes import after_cast, clues, everyone_speaks
from support.docs import read


@pytest.mark.parametrize(
    ("text", "sign", "expected"),
    [
        ("Tessa rowed with her brother Colin.", "apposition", [("Colin", "brother", "Tessa")]),
        ("Tessa hailed her brother, Colin rowed on.", "apposition", []),
        ("Tessa hailed her brother Colin's cook.", "apposition", []),
        ("“Papa, it leaks,” said Tessa.\n“Bail,” said Colin.", "called", [("Colin", "father", "Tessa")]),
        ("“Papa has the bucket,” said Tessa.\n“Good,” said Colin.", "called", []),
        ("Colin came aboard. Tessa thanked her brother.", "near", [("Colin", "brother", "Tessa")]),
        ("Colin came aboard. Tessa thanked her sister.", "near", []),
        ("Tessa thanked her brother and Colin.", "near", []),
        ("Colin came aboard. Tessa thanked a brother.", "near", []),
        ("We met Tessa and Colin.", "paired", [("Tessa", "sister", "Colin")]),
        ("We met Tessa and Mr. Garrod.", "paired", []),
    ],
)
def test_clues_in_a_sentence(text, sign, expected):
    assert clues(after_cast(text, "en"), sign) == expected


@pytest.mark.parametrize(
    ("names", "sign", "expected"),
    [
        (["Mr. Garrod", "Mrs. Garrod"], "couple", [("Mrs. Garrod", "wife", "Mr. Garrod")]),
        (["Mr. Garrod", "Mrs. Varley"], "couple", []),
        (["Mr. Garrod", "Miss Garrod"], "couple", []),
        (["Mrs. Garrod", "Miss Garrod"], "elder", [("Mrs. Garrod", "mother", "Miss Garrod")]),
    ],
)
def test_clues_in_a_surname(names, sign, expected):
    assert clues(read(everyone_speaks(names, "en"), "en"), sign) == expected


@pytest.mark.parametrize(
    ("name", "has_clue"),
    [
        ("Mrs. Varley", True),
        ("Miss Varley", False),
    ],
)
def test_a_miss_has_no_husband(name, has_clue):
    doc = after_cast(f"Colin thanked his wife, {name}.", "en")
    assert bool(clues(doc, "apposition")) is has_clue
