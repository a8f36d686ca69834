"""What one person can be to another, in no particular language."""

from functools import cache
from typing import Literal, NamedTuple

Sex = Literal["f", "m", ""]


class KinPlace(NamedTuple):
    inverse: str
    type: str  # of the relation in the graph
    words: tuple[str, str, str]  # for a woman, a man and anyone


PLACES = {
    "spouse": KinPlace("spouse", "spouse", ("wife", "husband", "spouse")),
    "parent": KinPlace("child", "parent", ("mother", "father", "parent")),
    "child": KinPlace("parent", "parent", ("daughter", "son", "child")),
    "sibling": KinPlace("sibling", "sibling", ("sister", "brother", "sibling")),
    "grandparent": KinPlace("grandchild", "relative", ("grandmother", "grandfather", "grandparent")),
    "grandchild": KinPlace("grandparent", "relative", ("granddaughter", "grandson", "grandchild")),
    "aunt or uncle": KinPlace("niece or nephew", "relative", ("aunt", "uncle", "aunt or uncle")),
    "niece or nephew": KinPlace("aunt or uncle", "relative", ("niece", "nephew", "niece or nephew")),
    "cousin": KinPlace("cousin", "relative", ("cousin",) * 3),
    "parent-in-law": KinPlace("child-in-law", "relative", ("mother-in-law", "father-in-law", "parent-in-law")),
    "child-in-law": KinPlace("parent-in-law", "relative", ("daughter-in-law", "son-in-law", "child-in-law")),
    "sibling-in-law": KinPlace("sibling-in-law", "relative", ("sister-in-law", "brother-in-law", "sibling-in-law")),
    "relative": KinPlace("relative", "relative", ("relative",) * 3),
    "friend": KinPlace("friend", "friend", ("friend",) * 3),
    "enemy": KinPlace("enemy", "enemy", ("enemy",) * 3),
    "lover": KinPlace("lover", "lover", ("lover",) * 3),
    "master": KinPlace("servant", "master", ("master",) * 3),
    "servant": KinPlace("master", "master", ("servant",) * 3),
}
FAR_ENDS = ("child", "servant")  # their relations point from the other person
QUALIFIERS = {"": "", "elder": "younger", "younger": "elder", "step": "step"}  # each with its inverse
SEXES: tuple[Sex, ...] = ("f", "m", "")


class Kin(NamedTuple):
    place: str
    sex: Sex = ""
    qualifier: str = ""

    @property
    def type(self) -> str:
        return PLACES[self.place].type

    @property
    def is_family(self) -> bool:
        return self.type in ("spouse", "parent", "sibling", "relative")

    @property
    def role(self) -> str:
        """As the graph's JSON has it: "mother", "elder brother", "stepson"."""
        word = PLACES[self.place].words[SEXES.index(self.sex)]
        return f"step{word}" if self.qualifier == "step" else f"{self.qualifier} {word}".strip()

    def inverse(self, sex: Sex = "") -> "Kin":
        return Kin(PLACES[self.place].inverse, sex, QUALIFIERS[self.qualifier])


@cache
def _by_role() -> dict[str, Kin]:
    every = (Kin(place, sex, qualifier) for place in PLACES for sex in SEXES for qualifier in QUALIFIERS)
    return {kin.role: kin for kin in every}  # where the word is the same for both sexes, the sexless one comes last


def kin_with_role(role: str) -> Kin | None:
    return _by_role().get(role)


def kin_words(table: dict[Kin, str]) -> dict[str, Kin]:
    """A language's table, by word."""
    return {word: kin for kin, words in table.items() for word in words.split()}
