"""Which configuration won, and whether to believe it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any

from ..base.errors import Message, say
from .experiment import Results
from .scoring import ScoredAnswer

COSTS = ("seconds", "tokens", "dollars")  # which a failure has too
MEANS = ("right_book", "evidence_recall", "answer_found", "answer_match", "grade", "seconds", "tokens")
Z = 1.96
NO_DIFFERENCE = 0.1  # an interval within this of zero says that they are alike
NEARLY_ALL = 0.9
DIGITS = 3
DOLLAR_DIGITS = 6


@dataclass(frozen=True)
class Versus:
    strategy: str  # the baseline
    wins: int
    losses: int
    ties: int
    skipped: int  # one of the two failed, or there was nothing to score
    both_right: int = field(default=0, compare=False)  # of the ties
    both_wrong: int = field(default=0, compare=False)

    @property
    def interval(self) -> tuple[float, float]:
        """Of wins less losses, as a share of the questions, at 95%.

        Bonett and Price's interval is too sure of a few wins, and the exact sign test's of a few ties. This spans both.
        """
        from scipy.stats import binomtest  # slow to import

        differing = self.wins + self.losses
        count = self.wins + self.losses + self.ties
        won = (self.wins + 1) / (count + 2)
        lost = (self.losses + 1) / (count + 2)
        margin = Z * math.sqrt((won + lost - (won - lost) ** 2) / (count + 2))
        ends = [won - lost - margin, won - lost + margin]
        if differing:
            ends += [(2 * end - 1) * differing / count for end in binomtest(self.wins, differing).proportion_ci()]
        return max(float(min(ends)), -1), min(float(max(ends)), 1)

    @property
    def is_too_easy(self) -> bool:
        return self.both_right > 0 and self.both_right >= NEARLY_ALL * (self.wins + self.losses + self.ties)

    def verdict(self, name: str) -> Message:
        low, high = self.interval
        count = self.wins + self.losses + self.ties
        if not count:
            return say("Nothing could be scored under both {name} and {baseline}.", name=name, baseline=self.strategy)
        if low > 0:
            return say("{name} is better than {baseline}.", name=name, baseline=self.strategy)
        if high < 0:
            return say("{name} is worse than {baseline}.", name=name, baseline=self.strategy)
        if max(-low, high) > NO_DIFFERENCE:
            return say("Too few questions to tell {name} from {baseline}.", name=name, baseline=self.strategy)
        if self.is_too_easy:
            return say(
                "These questions are too easy to tell {name} from {baseline}.", name=name, baseline=self.strategy
            )
        if self.both_wrong >= NEARLY_ALL * count:
            return say("{name} and {baseline} both miss nearly every question.", name=name, baseline=self.strategy)
        return say("{name} and {baseline} do about equally well.", name=name, baseline=self.strategy)

    def to_json(self) -> dict[str, Any]:
        tally = {name: getattr(self, name) for name in ("strategy", "wins", "losses", "ties", "skipped")}
        return tally | {"interval": [round(end, DIGITS) for end in self.interval]}


def versus(results: Results, name: str, baseline: str, measure: str = "score", kind: str | None = None) -> Versus:
    pairs = zip(results.of(name), results.of(baseline), strict=True)
    pairs_of_kind = [pair for pair in pairs if kind in (None, pair[0].question.kind)]
    figures = [(figure(own, measure), figure(other, measure)) for own, other in pairs_of_kind]
    scored = [(own, other) for own, other in figures if own is not None and other is not None]
    wins = sum(own > other for own, other in scored)
    losses = sum(own < other for own, other in scored)
    ties = [own for own, other in scored if own == other]
    right = ties.count(1)
    wrong = sum(tie <= 0 for tie in ties)
    return Versus(baseline, wins, losses, len(ties), len(figures) - len(scored), right, wrong)


def figure(row: ScoredAnswer, measure: str) -> float | None:
    """A failure says nothing of the strategy, so it is neither a win nor a loss."""
    value: float | None = getattr(row, measure)
    return None if row.status == "failed" and measure not in COSTS else value


def kinds_in(results: Results) -> list[str]:
    return list(dict.fromkeys(row.question.kind for row in results.rows))


def summary(results: Results, name: str) -> dict[str, Any]:
    rows = results.of(name)
    means = {measure: _mean(rows, measure, DIGITS) for measure in MEANS}
    times = [row.seconds for row in rows if row.seconds is not None]
    return {"strategy": name, "questions": len(rows), **means} | {
        "errors": sum(bool(row.error) for row in rows),
        "dollars": _mean(rows, "dollars", DOLLAR_DIGITS),
        # Whichever goes first waits for models to load, which spoils its mean.
        "median_seconds": round(median(times), DIGITS) if times else None,
    }


def _mean(rows: Sequence[ScoredAnswer], measure: str, digits: int) -> float | None:
    values = [value for row in rows if (value := figure(row, measure)) is not None]
    return round(fmean(values), digits) if values else None


def recall_by_characters(rows: Sequence[ScoredAnswer], until: int) -> list[tuple[int, float]]:
    """The corners of the curve: the evidence found once so many characters are read."""
    rows = [row for row in rows if row.read and not (row.error and row.status == "failed")]
    steps = sorted((read, 1 / len(row.read) / len(rows)) for row in rows for read in row.read if read)
    curve = [(0, 0.0)]
    for read, gain in steps:
        curve.append((read, curve[-1][1] + gain))
    return [*curve, (until, curve[-1][1])] if rows else []
