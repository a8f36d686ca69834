"""How likely each candidate is to speak each turn: a forward-backward pass over (speaker, the speaker before)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

from ..doc import Figure
from .speech_turns import Cue, SpeechTurn

NOBODY = Figure("stranger")  # stands for every speaker whom the rules have not thought of
# Shares of the likeliest, below which a candidate or a state is dropped.
HOPELESS_CANDIDATE = 0.004
HOPELESS_STATE = 0.006

State = tuple[Figure, Figure]  # the speaker, and the last different one


class _Odds(NamedTuple):
    own: dict[Figure, float]
    again: float  # for the speaker of the turn before
    back: float  # for the one who spoke before them
    partner: dict[Figure, float]  # for who the last different speaker is


def link_cues(turn: SpeechTurn, move: str) -> list[str]:
    """The reasons for a move, "again" or "back". Each counts by the turn's nearness."""
    return [f"{move} {link}" for link in ("at once" if turn.follows else "later", *turn.links)]


def hearer_cues(turn: SpeechTurn) -> list[Cue]:
    """The reasons to think that someone is the last different speaker."""
    hearer = turn.called or turn.addressed
    return [("answers the one called", hearer, turn.nearness)] if hearer else []


def find_chances(turns: Sequence[SpeechTurn], weights: Mapping[str, float]) -> None:
    moves: dict[tuple[bool, tuple[str, ...]], list[float]] = {}
    odds = []
    for turn in turns:
        if (kind := (turn.follows, tuple(turn.links))) not in moves:
            moves[kind] = [sum(weights.get(name, 0) for name in link_cues(turn, move)) for move in ("again", "back")]
        odds.append(_odds(turn, weights, *moves[kind]))
    forward = [{(NOBODY, NOBODY): 1.0}]
    for own in odds:
        forward.append(_step_forward(forward[-1], own))
    backward = dict.fromkeys(forward[-1], 1.0)
    for at in reversed(range(len(turns))):
        chances: dict[Figure, float] = defaultdict(float)
        for state, so_far in forward[at + 1].items():
            chances[state[0]] += so_far * backward[state]
        total = sum(chances.values())
        turns[at].chances = {figure: chance / total for figure, chance in chances.items()}
        backward = _step_back(forward[at], odds[at], backward, total)


def _odds(turn: SpeechTurn, weights: Mapping[str, float], again: float, back: float) -> _Odds:
    scores = dict.fromkeys(turn.candidates, 0.0)
    if not turn.named:
        for name, figure, amount in turn.cues + turn.learnt:
            if figure in scores:
                scores[figure] += weights.get(name, 0) * amount
    best = max(scores.values())
    own = {figure: odds for figure, score in scores.items() if (odds := exp(score - best)) > HOPELESS_CANDIDATE}
    partner = {figure: exp(weights.get(name, 0) * amount) for name, figure, amount in hearer_cues(turn)}
    nearness = turn.nearness
    return _Odds(own, exp(again * nearness), exp(back * nearness), partner)


def _step_forward(before: dict[State, float], odds: _Odds) -> dict[State, float]:
    own, again, back, partner = odds
    after: dict[State, float] = defaultdict(float)
    by_speaker: dict[Figure, float] = defaultdict(float)
    for (speaker, other), chance in before.items():
        by_speaker[speaker] += chance
        if speaker in own:
            after[speaker, other] += chance * own[speaker] * again * partner.get(other, 1)
        if other in own and other is not speaker:  # beyond what any change of speaker gets below
            after[other, speaker] += chance * own[other] * (back - 1) * partner.get(speaker, 1)
    for speaker, chance in by_speaker.items():
        chance *= partner.get(speaker, 1)
        for figure, evidence in own.items():
            if figure is not speaker:
                after[figure, speaker] += chance * evidence
    best = max(after.values())
    return {state: chance / best for state, chance in after.items() if chance > best * HOPELESS_STATE}


def _step_back(states: dict[State, float], odds: _Odds, after: dict[State, float], scale: float) -> dict[State, float]:
    own, again, back, partner = odds
    onward = {state: chance * own[state[0]] * partner.get(state[1], 1) / scale for state, chance in after.items()}
    changes: dict[Figure, float] = defaultdict(float)
    for (speaker, other), chance in onward.items():
        if speaker is not other:
            changes[other] += chance
    before = {}
    for speaker, other in states:
        replies = onward.get((other, speaker), 0) * (back - 1) if other is not speaker else 0
        before[speaker, other] = changes[speaker] + replies + onward.get((speaker, other), 0) * again
    return before
