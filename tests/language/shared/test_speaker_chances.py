from itertools import product
from math import exp

import pytest

from core.language.doc import Figure, Quotation
from core.language.shared.speaker_chances import find_chances
from core.language.shared.speech_turns import SpeechTurn

WEIGHTS = {"hint": 0.5, "again at once": -0.7, "back at once": 0.6, "answers the one called": 0.4}


def odds_of(path, turns):
    score = 0
    last = None
    other = None
    for speaker, turn in zip(path, turns, strict=True):
        score += sum(WEIGHTS[name] for name, figure, _ in turn.cues if figure is speaker)
        if speaker is last:
            score += WEIGHTS["again at once"]
        else:
            score += WEIGHTS["back at once"] * (speaker is other)
            other = last
        score += WEIGHTS["answers the one called"] * (other is not None and other is turn.called)
        last = speaker
    return exp(score)


def test_the_chances_are_those_of_all_paths_summed():
    cast = [Figure(), Figure(), Figure()]
    turns = [SpeechTurn([Quotation(at, at + 1)], follows=True, candidates=cast) for at in range(5)]
    turns[0].note("hint", cast[0])
    turns[3].note("hint", cast[1])
    turns[2].called = cast[2]
    find_chances(turns, WEIGHTS)
    odds = {path: odds_of(path, turns) for path in product(cast, repeat=len(turns))}
    for (at, turn), figure in product(enumerate(turns), cast):
        expected = sum(own for path, own in odds.items() if path[at] is figure) / sum(odds.values())
        assert turn.chances[figure] == pytest.approx(expected, abs=0.002)
