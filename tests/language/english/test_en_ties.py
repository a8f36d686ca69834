import pytest

from language.scenes import after_cast
from support.docs import stated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was Tessa's younger brother, Colin.", ("Colin", "younger brother", "Tessa")),
        ("It was Colin's eldest sister Tessa.", ("Tessa", "elder sister", "Colin")),
        ("Tessa was the wife of Colin.", ("Tessa", "wife", "Colin")),
        ("Tessa, niece to Colin, rowed.", ("Tessa", "niece", "Colin")),
        ("Colin was Tessa's father.", ("Colin", "father", "Tessa")),
        ("Colin married Tessa.", ("Colin", "spouse", "Tessa")),
        ("Colin and Tessa were married in May.", ("Colin", "spouse", "Tessa")),
        ("Tessa was married to Colin.", ("Tessa", "spouse", "Colin")),
        ("Mr. Garrod was none other than Colin.", ("Mr. Garrod", "same_as", "Colin")),
        ("Colin followed Tessa.", ("Colin", "followed", "Tessa")),
        ("Colin shouted at Tessa.", ("Colin", "shouted at", "Tessa")),
        ("Mr. Garrod rowed. We met Mr. and Mrs. Garrod.", ("Mr. Garrod", "husband", "Mrs. Garrod")),
    ],
)
def test_stated_ties(text, expected):
    assert stated(after_cast(text, "en")) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "It was Tessa's brother, Colin's friend.",
        "Seeing Tessa's brother, Colin went out.",
        "Colin was Tessa's father's clerk.",
        "Tessa was the wife of Colin's clerk.",
        "Colin married Tessa's cook.",
        "We asked whether Colin married Tessa.",
        "It is untrue that Colin married Tessa.",
        "So Colin married Tessa?",
        "Colin and Tessa were married to other people.",
        "Mr. Garrod married Colin and Tessa.",
        "Colin followed. Tessa stayed.",
        "Colin follows Tessa.",
    ],
)
def test_near_misses(text):
    assert stated(after_cast(text, "en")) == []


def test_a_rumoured_marriage_is_only_inferred():
    (tie,) = after_cast("People believed that Colin married Tessa.", "en").ties
    assert tie.inferred


@pytest.mark.parametrize("namesake", ["Mrs. Colin Garrod", "Sir Ivor Garrod"])
def test_mr_and_mrs_is_only_inferred_where_another_adult_bears_the_name(namesake):
    text = f"Mr. Garrod rowed. {namesake} sang. We met Mr. and Mrs. Garrod."
    assert [tie.inferred for tie in after_cast(text, "en").ties if tie.target.standing == "matron"] == [True]
