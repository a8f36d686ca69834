"""How likely the labelled speakers are under a set of weights, and the weights that make them likeliest.

This is the model of speaker_chances.py, in arrays, on a window of turns around each labelled one.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from core.language.doc import Figure
from core.language.shared.speaker_chances import NOBODY, hearer_cues, link_cues
from core.language.shared.speech_turns import SpeechTurn

Array = NDArray[np.float64]
REACH = 6  # turns on each side of a labelled one
TURNS = 2 * REACH + 1
PEOPLE = 10  # in one window; the least likely are left out
# A turn's scores: one for each person as its speaker, one for each as the one answered, and the two moves.
AGAIN = 2 * PEOPLE
BACK = AGAIN + 1
SCORES = BACK + 1
STEPS = 60


class Example(NamedTuple):
    turns: Sequence[SpeechTurn]  # of the whole book
    at: int
    speakers: set[Figure]  # several, if the rules have split the person


class Windows:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.names: dict[str, int] = {}
        self.allowed = np.zeros((len(examples), TURNS, PEOPLE))
        self.right = np.zeros((len(examples), PEOPLE))
        cells = [cell for number, example in enumerate(examples) for cell in self._cells(number, example)]
        rows, columns, amounts = zip(*cells, strict=True)
        self.cues = csr_matrix((amounts, (rows, columns)), shape=(len(examples) * TURNS * SCORES, len(self.names)))

    def _cells(self, number: int, example: Example) -> list[tuple[int, int, float]]:
        people = _people(example)
        for figure in example.speakers.intersection(example.turns[example.at].candidates) or {NOBODY}:
            self.right[number, people[figure]] = 1
        cells = []
        for step, at in enumerate(range(example.at - REACH, example.at + REACH + 1)):
            if not 0 <= at < len(example.turns):
                self.allowed[number, step, people[NOBODY]] = 1
                continue
            turn = example.turns[at]
            self.allowed[number, step, [people[f] for f in turn.candidates if f in people] or people[NOBODY]] = 1
            own = [] if turn.named else turn.cues + turn.learnt
            found = [(people[f], name, amount) for name, f, amount in own if f in people]
            found += [(PEOPLE + people[f], name, amount) for name, f, amount in hearer_cues(turn) if f in people]
            found += [(AGAIN, name, turn.nearness) for name in link_cues(turn, "again")]
            found += [(BACK, name, turn.nearness) for name in link_cues(turn, "back")]
            row = (number * TURNS + step) * SCORES
            cells += [(row + score, self.names.setdefault(name, len(self.names)), x) for score, name, x in found]
        return cells

    def fit(
        self, used: NDArray[np.bool_], expected: Mapping[str, float], stiffness: Mapping[str, float]
    ) -> dict[str, float]:
        """From the `used` examples. Each weight is drawn to its `expected` value, as hard as its `stiffness` says."""
        cues = self.cues[np.repeat(used, TURNS * SCORES)]
        allowed = self.allowed[used]
        centre = np.array([expected.get(name, 0.0) for name in self.names])
        pull = np.array([stiffness[name] for name in self.names])
        labelled = allowed.copy()
        labelled[:, REACH] *= self.right[used]

        def loss(weights: Array) -> tuple[float, Array]:
            odds = np.exp(cues @ weights).reshape(-1, TURNS, SCORES)
            log_all, counts_all = _forward_backward(odds, allowed)
            log_right, counts_right = _forward_backward(odds, labelled)
            away = weights - centre
            slope = cues.T @ (counts_all - counts_right).ravel() + pull * away
            return log_all - log_right + pull @ away**2 / 2, slope

        best = minimize(loss, centre, jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
        return {name: round(float(weight), 2) for name, weight in zip(self.names, best.x, strict=True)}


def _people(example: Example) -> dict[Figure, int]:
    """The labelled turn's speaker must be among them, so its candidates rank above the rest."""
    claims = {NOBODY: float("inf")}
    for turn in example.turns[max(example.at - REACH, 0) : example.at + REACH + 1]:
        for figure in turn.candidates:
            claims[figure] = claims.get(figure, 0) + turn.chances.get(figure, 0)
    for figure in example.turns[example.at].candidates:
        claims[figure] += TURNS if figure in example.speakers else 1 / TURNS
    return {figure: at for at, figure in enumerate(sorted(claims, key=lambda figure: -claims[figure])[:PEOPLE])}


def _forward_backward(odds: Array, allowed: Array) -> tuple[float, Array]:
    """The log of the summed odds of all paths, and how often each score is expected to count."""
    own = odds[:, :, :PEOPLE] * allowed
    arrive = own[:, :, :, None] * odds[:, :, None, PEOPLE:AGAIN]
    again = odds[:, :, AGAIN, None, None]
    back = odds[:, :, BACK, None, None]
    differ = 1 - np.eye(PEOPLE)
    forward = [np.ones((len(odds), PEOPLE, PEOPLE))]
    totals = []
    for step in range(TURNS):
        before = forward[-1]
        changes = before.sum(2)[:, None, :] + (back[:, step] - 1) * before.transpose(0, 2, 1)
        after = arrive[:, step] * (again[:, step] * before + differ * changes)
        totals.append(after.sum((1, 2), keepdims=True))
        forward.append(after / totals[-1])
    counts = np.zeros_like(odds)
    backward = np.ones_like(forward[0])
    for step in reversed(range(TURNS)):
        chances = forward[step + 1] * backward
        onward = backward * arrive[:, step] / totals[step]
        changes = (onward * differ).transpose(0, 2, 1)
        counts[:, step, :PEOPLE] = chances.sum(2)
        counts[:, step, PEOPLE:AGAIN] = chances.sum(1)
        counts[:, step, AGAIN] = (forward[step] * onward * again[:, step]).sum((1, 2))
        counts[:, step, BACK] = (forward[step] * changes * back[:, step]).sum((1, 2))
        backward = again[:, step] * onward + changes.sum(2, keepdims=True) + (back[:, step] - 1) * changes
    return float(np.log(totals).sum()), counts
