"""Which books each recent change was to, so that adding a thousand does not read the list a thousand times."""

import threading

from cachetools import FIFOCache

REMEMBERED = 1000


class ChangeLog:
    def __init__(self) -> None:
        # By revision: the next one, and its books.
        self._next: FIFOCache[str, tuple[str, tuple[str, ...]]] = FIFOCache(REMEMBERED)
        self._lock = threading.Lock()

    def note(self, before: str, after: str, *books: str) -> None:
        with self._lock:
            self._next[before] = (after, books)

    def between(self, known: str, now: str) -> list[str] | None:
        """The books changed, in order. None if the store did not note every change."""
        changed: list[str] = []
        with self._lock:
            while known != now:
                if known not in self._next:
                    return None
                known, books = self._next[known]
                changed += books
        return list(dict.fromkeys(changed))
