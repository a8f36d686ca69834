"""A threshold that grows with the evidence."""

from typing import NamedTuple


class Floor(NamedTuple):
    """So many times at least, and more where that is less than a share of the total."""

    times: float
    share: float

    def of(self, total: int) -> float:
        return max(self.times, total * self.share)
