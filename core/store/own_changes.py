"""Which books this process has changed, so that adding a thousand does not read the list a thousand times."""

import threading

from cachetools import FIFOCache

REMEMBERED = 1000


class ChangeLog:
    def __init__(self) -> None:
        self._next: FIFOCache[str, tuple[str, str]] = FIFOCache(REMEMBERED)  # by revision: the next one, and its book
        self._lock = threading.Lock()

    def note(self, before: str, after: str, book: str) -> None:
        with self._lock:
            self._next[before] = (after, book)

    def between(self, known: str, now: str) -> list[str] | None:
        """The books changed, in order. None if any change was another process's."""
        books = []
        with self._lock:
            while known != now:
                if known not in self._next:
                    return None
                known, book = self._next[known]
                books.append(book)
        return list(dict.fromkeys(books))
