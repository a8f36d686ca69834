"""Who is in the reader's mind at a point of the text."""

from typing import NamedTuple

from ..doc import Figure

REMEMBERED = 14  # people, which also keeps the work in proportion to the text


class _Trace(NamedTuple):
    position: int
    quick: float
    slow: float


class Salience:
    """A mention counts for much at once and for a little through the scene. Distances are in characters."""

    def __init__(self, quick_half_life: float, slow_half_life: float, slow_share: float, adds_up: bool = True) -> None:
        """Unless mentions add up, only the strongest counts at once, so the latest outweighs the most often named."""
        self._adds_up = adds_up
        self._quick = quick_half_life
        self._slow = slow_half_life
        self._share = slow_share
        self._held: dict[Figure, _Trace] = {}

    def add(self, figure: Figure, position: int, weight: float) -> None:
        trace = self._faded(self._held.pop(figure, _Trace(position, 0.0, 0.0)), position)
        quick = trace.quick + weight if self._adds_up else max(trace.quick, weight)
        self._held[figure] = _Trace(position, quick, trace.slow + weight)
        if len(self._held) > REMEMBERED:
            del self._held[next(iter(self._held))]

    def at(self, position: int) -> dict[Figure, float]:
        return {figure: self._strength(trace, position) for figure, trace in self._held.items()}

    def _faded(self, trace: _Trace, position: int) -> _Trace:
        distance = position - trace.position
        quick = _halved(trace.quick, distance, self._quick)
        slow = _halved(trace.slow, distance, self._slow)
        return _Trace(position, quick, slow)

    def _strength(self, trace: _Trace, position: int) -> float:
        distance = position - trace.position
        quick = _halved(trace.quick, distance, self._quick)
        slow = _halved(self._share * trace.slow, distance, self._slow)
        return quick + slow


def _halved(value: float, distance: int, half_life: float) -> float:
    left: float = 0.5 ** (distance / half_life)
    return value * left
