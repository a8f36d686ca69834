"""Who is in the reader's mind at a point of the text."""

from ..doc import Figure

REMEMBERED = 14  # people, which also keeps the work in proportion to the text


class Salience:
    """A mention counts for much at once and for a little through the scene. Distances are in characters."""

    def __init__(self, quick_half_life: float, slow_half_life: float, slow_share: float) -> None:
        self._quick = quick_half_life
        self._slow = slow_half_life
        self._share = slow_share
        self._held: dict[Figure, tuple[int, float, float]] = {}

    def add(self, figure: Figure, position: int, weight: float) -> None:
        last, quick, slow = self._held.pop(figure, (position, 0.0, 0.0))
        quick = quick * 0.5 ** ((position - last) / self._quick)
        slow = slow * 0.5 ** ((position - last) / self._slow)
        self._held[figure] = position, quick + weight, slow + weight
        if len(self._held) > REMEMBERED:
            del self._held[next(iter(self._held))]

    def at(self, position: int) -> dict[Figure, float]:
        return {
            figure: quick * 0.5 ** ((position - last) / self._quick)
            + self._share * slow * 0.5 ** ((position - last) / self._slow)
            for figure, (last, quick, slow) in self._held.items()
        }
