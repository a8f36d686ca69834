"""Clues to a family that no sentence states: who is near "her sister", and who shares a surname."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from ...base.kinship import Kin
from ..doc import Clue, Figure
from .presence import Presence

# In Japanese characters around a kin word.
BEFORE = 240
AFTER = 120
HALF_LIFE = 50
STRANGER = 0.15  # the claim of someone who is not named nearby
LIKELIEST = 3
FEW = 4  # mentions
DOUBTFUL = 0.3  # the share of a clue that fits its people badly
HOUSEHOLD = 10  # those of one surname who are looked at
# What two people of one surname may be to each other, by their standing.
HOUSEHOLDS = {
    ("matron", "head"): ("couple", "spouse"),
    ("head", "junior"): ("elder", "parent"),
    ("matron", "junior"): ("elder", "parent"),
    ("junior", "junior"): ("juniors", "sibling"),
    ("junior", "head"): ("namesake", "sibling"),
    ("junior", "matron"): ("namesake", "spouse"),
}


def nearby_clues(
    presence: Presence, owner: Figure, kin: Kin, position: int, others: set[Figure | None], scale: float
) -> Iterator[Clue]:
    """One kin word's vote, shared among those named around it. It cannot mean any of the `others`."""
    sentence = presence.doc.sentence_at(position)
    end = max(min(position + int(AFTER * scale), presence.doc.paragraph_at(position)[1] + int(AFTER * scale / 2)), 0)
    claims: dict[Figure, float] = defaultdict(float)
    for mention, figure in presence.between(position - int(BEFORE * scale), end):
        if figure is not owner and figure not in others and figure.named and figure.sex in (kin.sex or figure.sex, ""):
            claim = 0.5 ** (abs(mention.start - position) / scale / HALF_LIFE) * (1 if figure.sex else 0.5)
            claims[figure] = max(claims[figure], claim) + 0.2 * min(claims[figure], claim)
    total = sum(claims.values()) + STRANGER
    known_at = min(max(end, sentence[1]), len(presence.doc.text))
    for figure in sorted(claims, key=claims.__getitem__, reverse=True)[:LIKELIEST]:
        if (share := round(claims[figure] / total, 2)) >= 0.1:
            yield Clue("near", figure, kin, owner, sentence, known_at, share)


def household_clues(presence: Presence) -> Iterator[Clue]:
    families: dict[str, list[Figure]] = defaultdict(list)
    for figure in presence.leading(len(presence.of)):
        if figure.surname and figure.standing:
            families[figure.surname].append(figure)
    for surname, family in families.items():
        # A name in someone's mouth may be a guess or a wish, so the narration must use it, or many speeches.
        shown = {figure: at for figure in family[:HOUSEHOLD] if (at := _shown_by(figure, surname, presence))}
        for first, second in permutations(shown, 2):
            sign, place = HOUSEHOLDS.get((first.standing, second.standing), ("", ""))
            if first.husband:
                sign, place = ("couple", "spouse") if first.husband == second.given else ("", "")
            if sign and not second.husband and not (place == "spouse" and first.sex == second.sex):
                span = presence.doc.sentence_at(max(shown[first], shown[second]) - 1)
                share = 1.0 if first.husband else min(_fit(one, place, shown, presence) for one in (first, second))
                yield Clue(sign, first, Kin(place, first.sex), second, span, span[1], share)


def _fit(figure: Figure, place: str, shown: dict[Figure, int], presence: Presence) -> float:
    """A house has one head: the first of any note to be met. He is a father unless he is called like a young man."""
    uses = presence.of[figure]
    peers = [other for other in shown if other.standing == figure.standing and not other.husband]
    notable = [other for other in peers if len(presence.of[other]) * 4 >= len(presence.of[peers[0]])]
    if figure.standing == "junior":
        return 1.0 if len(uses) > FEW else DOUBTFUL
    if figure is not min(notable, key=shown.__getitem__):
        return DOUBTFUL / 2
    is_young = sum(use.form == figure.surname for use in uses) > len(uses) * 0.3
    has_matron = any(o.standing == "matron" and len(presence.of[o]) * 12 > len(uses) for o in shown)
    is_father = (figure.standing == "matron" and len(uses) > FEW) or (
        figure.standing == "head" and has_matron and not is_young
    )
    return DOUBTFUL if (place == "parent" and not is_father) or (place == "sibling" and is_father) else 1.0


def _shown_by(figure: Figure, surname: str, presence: Presence) -> int:
    uses = [mention for mention in presence.of[figure] if surname in mention.form]
    return next((mention.end for at, mention in enumerate(uses) if not mention.spoken or at >= FEW), 0)
