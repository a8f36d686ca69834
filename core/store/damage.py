"""Stored things that cannot be read. They are skipped and reported, so that one of them never blocks the rest."""

import logging
from dataclasses import dataclass
from typing import Literal

from ..base.errors import StoreError


@dataclass(frozen=True)
class Damage:
    book: str
    kind: Literal["details", "part", "facts", "vectors"]
    name: str = ""  # of the part, the batch of facts or the embedder


class DamagedError(StoreError):
    """One value is unreadable. The library around it is not."""


class DamageLog:
    """What this process has met so far."""

    def __init__(self) -> None:
        self._met: dict[Damage, None] = {}

    def note(self, damage: Damage) -> None:
        if damage not in self._met:
            self._met[damage] = None
            what = f"{damage.kind} {damage.name}".strip()
            logging.getLogger("yomitoki").warning("Book %s is damaged (%s). That was skipped.", damage.book, what)

    def forget(self, book: str, name: str | None = None) -> None:
        self._met = {met: None for met in self.all() if met.book != book or name not in (None, met.name)}

    def all(self) -> list[Damage]:
        return list(self._met)
