"""How each character talks and what tags call them, learnt within the book from a first guess at the speakers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from math import log

from ..doc import Figure
from .speech_turns import SpeechTurn

COMMON = 5  # turns that must have a habit for it to count
DOUBT = 12  # turns' worth of belief that someone talks like everyone else
GUESSED = 0.7  # a turn that no tag names counts for this much of its chance
UNLIKELY = 0.01  # a candidate with less of a chance is not listened to
EPITHET_DOUBT = 2  # turns' worth of belief that an epithet is nobody's


def learn_style(turns: Sequence[SpeechTurn]) -> None:
    _learn_habits("style", turns, [turn.habits for turn in turns])
    _learn_habits("way of address", turns, [turn.addresses for turn in turns])
    _learn_epithets(turns)


def _learn_habits(name: str, turns: Sequence[SpeechTurn], of_each: list[tuple[str, ...]]) -> None:
    """Naive Bayes. A turn is left out of what it is judged by."""
    overall = Counter(chain.from_iterable(of_each))
    usual = {habit: count / len(turns) * DOUBT for habit, count in overall.items() if count >= COMMON}
    shown: dict[Figure | None, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    spoken: dict[Figure | None, float] = defaultdict(float)
    for turn, its_habits in zip(turns, of_each, strict=True):
        trust = _trust(turn)
        counts = shown[turn.speaker]
        spoken[turn.speaker] += trust
        for habit in its_habits:
            counts[habit] += trust
    for turn, its_habits in zip(turns, of_each, strict=True):
        if turn.named or not its_habits:
            continue
        habits = [(habit, usual[habit]) for habit in its_habits if habit in usual]
        for figure in (figure for figure, chance in turn.chances.items() if chance > UNLIKELY):
            own = _trust(turn) if figure is turn.speaker else 0
            counts = shown[figure]
            odds = sum([log(1 + (counts[habit] - own) / prior) for habit, prior in habits if habit in counts])
            odds -= len(habits) * log(1 + (spoken[figure] - own) / DOUBT)
            turn.learnt.append((name, figure, odds / (len(habits) + 1) ** 0.5))


def _learn_epithets(turns: Sequence[SpeechTurn]) -> None:
    """The doctor is whoever is on the stage more than usual when other tags speak of the doctor."""
    untagged = [turn for turn in turns if not turn.named]
    uses = Counter(turn.epithet for turn in untagged)
    present: dict[tuple[str, Figure], float] = defaultdict(float)
    for turn in untagged:
        for figure, share in turn.present.items():
            present[turn.epithet, figure] += share**0.5
    for turn in (turn for turn in untagged if turn.epithet):
        for figure, share in turn.present.items():
            elsewhere = (present[turn.epithet, figure] - share**0.5) / (uses[turn.epithet] + EPITHET_DOUBT)
            usual = present["", figure] / (uses[""] + EPITHET_DOUBT)
            turn.learnt.append(("bears the epithet", figure, elsewhere - usual))


def _trust(turn: SpeechTurn) -> float:
    if turn.named or not turn.speaker:
        return 1.0
    return GUESSED * turn.chances[turn.speaker]
