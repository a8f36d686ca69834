import pytest

from core.language import language_named
from core.language.wordings import TITLE, CountRequest

count_request = language_named("en").wordings.count


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ('How many times does "tar" appear?', CountRequest(("tar",), explicit=True)),
        ("How often is Tessa mentioned?", CountRequest(("Tessa",), explicit=False)),
        ("How many times is the word tar used?", CountRequest(("tar",), explicit=True)),
        ("Count the occurrences of “tar” and “rope”", CountRequest(("tar", "rope"), explicit=True)),
        ("How often does the phrase tar and rope occur?", CountRequest(("tar and rope",), explicit=True)),
        ("How often does the heron appear?", CountRequest(("heron",), explicit=False, doubtful=True)),
        ("How often does tar occur in chapter three?", CountRequest(("tar",), explicit=False, chapter=3)),
        ("In the last chapter, how often does tar occur?", CountRequest(("tar",), explicit=False, chapter=-1)),
        ("How often does tar occur in all my books?", CountRequest(("tar",), explicit=False, everywhere=True)),
        ("How often does tar occur in Low Water?", CountRequest(("tar",), explicit=False, within="Low Water")),
        (f"How often does tar occur in {TITLE} so far?", CountRequest(("tar",), explicit=False)),
    ],
)
def test_requests(question, expected):
    assert count_request(question) == expected


@pytest.mark.parametrize(
    "question",
    [
        "How often did it hail?",
        "How many times does Tessa row to the island?",
        "How many times is the skiff used?",
        "How many oars are there?",
        "How often does tar occur before the storm?",
        "How often does tar occur in Tessa's letters?",
        "How often does tar occur in chapter two in chapter four?",
        "How often does tar occur in chapter umpteen?",
    ],
)
def test_near_misses(question):
    assert count_request(question) is None
