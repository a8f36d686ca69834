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
UNKNOWN_SEX = 0.5  # of the claim of someone whose sex fits
NAMED_AGAIN = 0.2  # what the farther of two mentions adds, as a share of its claim
LIKELIEST = 3  # people who share one kin word's vote
SMALLEST_SHARE = 0.1
FEW = 4  # mentions
DOUBTFUL = 0.3  # the share of a clue that fits its people badly
HOUSEHOLD = 10  # those of one surname who are looked at
NOTABLE_RATIO = 4  # the most named of a standing has at most this many mentions for each of a notable peer's
MATRON_RATIO = 12  # a head has fewer mentions than this for each of his wife's
YOUNG_MAN_SHARE = 0.3  # of his mentions, by the bare surname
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
    into_next_paragraph = presence.doc.paragraph_at(position)[1] + int(AFTER * scale / 2)
    end = max(min(position + int(AFTER * scale), into_next_paragraph), 0)
    claims: dict[Figure, float] = defaultdict(float)
    for mention, figure in presence.between(position - int(BEFORE * scale), end):
        fits = figure.named and figure.sex in (kin.sex or figure.sex, "")
        if fits and figure is not owner and figure not in others:
            distance = abs(mention.start - position) / scale
            claim = 0.5 ** (distance / HALF_LIFE) * (1 if figure.sex else UNKNOWN_SEX)
            claims[figure] = max(claims[figure], claim) + NAMED_AGAIN * min(claims[figure], claim)
    total = sum(claims.values()) + STRANGER
    known_at = min(max(end, sentence[1]), len(presence.doc.text))
    for figure in sorted(claims, key=claims.__getitem__, reverse=True)[:LIKELIEST]:
        if (share := round(claims[figure] / total, 2)) >= SMALLEST_SHARE:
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
    notable = [other for other in peers if len(presence.of[other]) * NOTABLE_RATIO >= len(presence.of[peers[0]])]
    if figure.standing == "junior":
        return 1.0 if len(uses) > FEW else DOUBTFUL
    if figure is not min(notable, key=shown.__getitem__):
        return DOUBTFUL / 2
    has_matron = any(o.standing == "matron" and len(presence.of[o]) * MATRON_RATIO > len(uses) for o in shown)
    is_mother = figure.standing == "matron" and len(uses) > FEW
    is_father = figure.standing == "head" and has_matron and not is_called_young(figure, presence)
    if is_mother or is_father:
        return DOUBTFUL if place == "sibling" else 1.0
    return DOUBTFUL if place == "parent" else 1.0


def is_called_young(figure: Figure, presence: Presence) -> bool:
    uses = presence.of[figure]
    return sum(use.form == figure.surname for use in uses) > len(uses) * YOUNG_MAN_SHARE


def _shown_by(figure: Figure, surname: str, presence: Presence) -> int:
    uses = [mention for mention in presence.of[figure] if surname in mention.form]
    return next((mention.end for at, mention in enumerate(uses) if not mention.spoken or at >= FEW), 0)
