"""How each character talks, learnt within the book from a first guess at the speakers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

from ..doc import Figure
from .speech_turns import SpeechTurn

COMMON = 5  # turns that must have a habit for it to count
DOUBT = 12  # turns' worth of belief that someone talks like everyone else
GUESSED = 0.5  # a turn that no tag names counts for this much
NEARBY = 8  # turns on each side


def learn_style(turns: Sequence[SpeechTurn]) -> None:
    """Naive Bayes. A turn is left out of what it is judged by."""
    overall = Counter(habit for turn in turns for habit in turn.habits)
    usual = {habit: count / len(turns) * DOUBT for habit, count in overall.items() if count >= COMMON}
    shown: dict[Figure | None, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    spoken: dict[Figure | None, float] = defaultdict(float)
    for turn in turns:
        spoken[turn.speaker] += _trust(turn)
        for habit in turn.habits:
            shown[turn.speaker][habit] += _trust(turn)
    for at, turn in enumerate(turns):
        if turn.named:
            continue
        habits = [(habit, usual[habit]) for habit in turn.habits if habit in usual]
        tagged = dict.fromkeys(other.named for other in turns[max(at - NEARBY, 0) : at + NEARBY + 1])
        turn.cues += [("tagged nearby", figure) for figure in tagged if figure]
        for figure in filter(None, turn.present | tagged):
            own = GUESSED if figure is turn.speaker else 0
            counts = shown[figure]
            odds = sum(log(1 + max(counts.get(habit, 0) - own, 0) / prior) for habit, prior in habits)
            odds -= len(habits) * log(1 + (spoken[figure] - own) / DOUBT)
            turn.style[figure] = odds / (len(habits) + 1) ** 0.5


def _trust(turn: SpeechTurn) -> float:
    return 1.0 if turn.named else GUESSED
