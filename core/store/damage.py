"""Stored things that cannot be read. They are skipped and reported, so that one of them never blocks the rest."""

import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from ..base.errors import StoreError


@dataclass(frozen=True)
class Damage:
    holder: str  # a book's id, or a record's kind
    kind: Literal["details", "part", "facts", "vectors", "record"]
    name: str = ""  # of the part, the batch of facts, the embedder or the record
    remains: bytes = field(default=b"", compare=False, repr=False)


class DamagedError(StoreError):
    """Something stored is unreadable. The library around it may not be."""


def damaged_book() -> DamagedError:
    return DamagedError("Part of this book is damaged. Repair it on the Library page, or with yomitoki check --repair.")


def checksum(*texts: str) -> int:
    return zlib.crc32("\0".join(texts).encode("utf-8", "surrogatepass"))


class DamageLog:
    """What this process has met so far."""

    def __init__(self) -> None:
        self._met: dict[Damage, None] = {}
        self._quiet = False

    def note(self, damage: Damage) -> None:
        if damage not in self._met and not self._quiet:
            what = f"{damage.kind} {damage.name}".strip()
            logging.getLogger("yomitoki").warning(
                "Skipped as damaged: %s of %s. See yomitoki check.", what, damage.holder
            )
        self._met[damage] = None

    def checked(self, kind: str, key: str, value: str, expected: object) -> str:
        """A damaged record reads as empty, which is neither absent nor valid. One of an earlier format has no sum."""
        if expected is None or expected == checksum(kind, key, value):
            return value
        self.note(Damage(kind, "record", key, value.encode("utf-8", "replace")))
        return ""

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """For one who reads everything, and reports it themselves."""
        self._met = {}
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = False

    def forget(self, holder: str, name: str | None = None) -> None:
        self._met = {met: None for met in self.all() if met.holder != holder or name not in (None, met.name)}

    def all(self) -> list[Damage]:
        return list(self._met)
