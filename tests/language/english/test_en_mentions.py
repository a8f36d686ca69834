import pytest

from support.docs import read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("and Mr.\u00a0Garrod met Dr. J. Varley", ["Mr.\u00a0Garrod", "Dr. J. Varley"]),
        ("he gave Miss Varley Mr. Garrod's oar", ["Miss Varley", "Mr. Garrod"]),
        ("Poor Tessa wrote to my aunt Varley on Monday.", ["Tessa", "aunt Varley"]),
        ("and then K left", ["K"]),
        ("we met Petra van Ormerod there", ["Petra van Ormerod"]),
        ("we met O'Varley and McGarrod", ["O'Varley", "McGarrod"]),
        ("we met the Duke of Saltby", ["Duke of Saltby"]),
        ("we met Captains Garrod and Varley", ["Garrod", "Varley"]),
        ("Suddenly Tessa sneezed.", ["Tessa"]),
        ("When Tessa sneezed, I jumped.", ["Tessa"]),
        ("Rope was dear, and we needed rope.", []),
        ("we learnt French until Easter", []),
        ("she drew an X-ray", []),
    ],
)
def test_runs_of_capitals(text, expected):
    assert [mention.form for mention in read(text, "en").mentions] == expected


@pytest.mark.parametrize(
    ("name", "title", "parts"),
    [
        ("Mrs. Colin Garrod", "Mrs", ("Colin", "Garrod")),
        ("uncle Ivor", "Uncle", ("Ivor",)),
        ("Petra van Ormerod", "", ("Petra", "Ormerod")),
    ],
)
def test_titles_and_parts(name, title, parts):
    (mention,) = read(f"we met {name} there", "en").mentions
    assert (mention.title, mention.parts) == (title, parts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tessa rowed.", True),
        ("It hailed, and Tessa rowed.", True),
        ("“Row,” said Tessa.", True),
        ("Tessa's oar broke.", False),
        ("We rowed with Tessa.", False),
        ("We thanked Tessa.", False),
    ],
)
def test_whether_a_name_is_the_subject(text, expected):
    assert read(text, "en").mentions[-1].subject is expected
