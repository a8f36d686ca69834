"""Names, and the groups of them that are taken to be one person so far."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..doc import Mention


class Named(Protocol):
    """One way of naming someone, with its every use."""

    @property
    def uses(self) -> Sequence[Mention]: ...


N = TypeVar("N", bound=Named)


class Group(Generic[N]):
    """It never changes. Joining two makes a third."""

    def __init__(self, names: Sequence[N]) -> None:
        self.names = names
        self.count = sum(len(name.uses) for name in names)

    @cached_property
    def uses(self) -> list[Mention]:
        return sorted((use for name in self.names for use in name.uses), key=lambda use: use.start)

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        return np.array([use.start for use in self.uses], np.int64)

    @cached_property
    def spoken(self) -> NDArray[np.bool_]:
        return np.array([use.spoken for use in self.uses], np.bool_)

    @cached_property
    def narrated(self) -> int:
        return int((~self.spoken).sum())


class Groups(Generic[N]):
    def __init__(self, names: Iterable[N]) -> None:
        self._of = {name: Group([name]) for name in names}

    def __getitem__(self, name: N) -> Group[N]:
        return self._of[name]

    def of(self, names: Iterable[N]) -> list[Group[N]]:
        return list(dict.fromkeys(self._of[name] for name in names))

    def commonest(self, count: int | None = None) -> list[Group[N]]:
        return sorted(self.of(self._of), key=lambda group: -group.count)[:count]

    def join(self, name: N, other: N) -> None:
        if self[name] is not self[other]:
            joined = Group([*self[name].names, *self[other].names])
            self._of |= dict.fromkeys(joined.names, joined)
