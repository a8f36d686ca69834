import pytest

from core.graph.family.clue_weights import Claim, claim
from core.graph.family.households import Households

SEXES = {"mum": "f", "dad": "m", "ann": "f", "ben": "m", "cora": "f", "dora": "f"}


@pytest.fixture
def home():
    households = Households(SEXES, ruled_out=[claim("ben", "sibling", "dora")])
    for tie in (Claim("mum", "parent", "ann"), Claim("mum", "parent", "ben"), claim("ann", "sibling", "ben")):
        households.add(tie)
    return households


def test_a_father_brings_a_marriage_and_the_other_child(home):
    implied = home.implied_by(Claim("dad", "parent", "ann"))
    assert implied == [("dad", "parent", "ann"), ("dad", "parent", "ben"), ("dad", "spouse", "mum")]


@pytest.mark.parametrize(
    "tie",
    [
        ("cora", "parent", "ann"),  # a second mother
        ("ann", "parent", "mum"),
        ("ann", "spouse", "ben"),
        ("ann", "sibling", "dora"),  # who would be Ben's sister too
    ],
)
def test_what_cannot_hold(home, tie):
    assert home.implied_by(claim(*tie)) is None
