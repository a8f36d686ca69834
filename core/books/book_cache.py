"""What has been loaded or worked out about books, kept within a bound. All users of a process share it."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from ..base.book import Book
from ..store.protocols import Batches, Part, Store
from .deriving import Derived

T = TypeVar("T")
CACHE_BYTES = 300 * 1024**2
ITEM_BYTES = 2000  # which even an empty item takes


class BookCache:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.on_remaking: Callable[[Book], None] = lambda book: None
        self.unsaved: dict[str, Derived] = {}  # remade for a library that is read-only or full
        self._items: LRUCache[Hashable, tuple[Any, int]] = LRUCache(CACHE_BYTES, getsizeof=lambda item: item[1])
        self._lock = threading.Lock()

    def part(self, book: str, name: Part) -> bytes:
        unsaved = self.unsaved.get(book)
        return unsaved.parts[name] if unsaved and name in unsaved.parts else self.store.part(book, name)

    def facts(self, book: str) -> Batches:
        unsaved = self.unsaved.get(book)
        return dict(sorted((self.store.facts(book) | (unsaved.facts if unsaved else {})).items()))

    def get(self, key: Hashable, size: int, load: Callable[[], T]) -> T:
        """`size` is a rough count of bytes, enough to bound the whole."""
        with self._lock:
            found = self._items.get(key)
        if found is None:
            found = load(), min(size + ITEM_BYTES, CACHE_BYTES)
            with self._lock:
                self._items[key] = found
        value: T = found[0]
        return value
