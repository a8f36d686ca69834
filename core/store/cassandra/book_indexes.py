"""Finding books through storage-attached indexes: by their words, and by the direction of their vectors."""

import math
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from cachetools import TTLCache

from .. import codec
from .cassandra_connection import Connection, Row, Statement
from .heads import name_in
from .pieces import Value

BYTES_A_LOT = 200  # of a book's terms, or about a dozen words. A lot is read whole for each word found in it.
BOOKS_A_WORD = 50
MOST_BOOKS = 1000  # that an index gives at once
MOST_WORDS = 64
SAMPLED_ROWS = 100_000
SAMPLE_SECONDS = 3600
# An index does not rank. So a word that a book uses often is entered again with a mark, and of a word that
# too many books have, only those books are fetched. Each number is how often the book's terms repeat the word.
MARKS = {"": 1, "+": 4, "++": 7}
# BM25's usual constants.
SATURATION = 1.2
LENGTH_SHARE = 0.75
DIMENSIONS = 1024  # of the column. A shorter vector is padded, and a longer one cut.


class BookIndexes:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._samples: TTLCache[tuple[str, int], list[Row]] = TTLCache(SAMPLED_ROWS, SAMPLE_SECONDS, getsizeof=len)
        self._lock = threading.Lock()

    def add_words(self, value: Value, terms: bytes) -> None:
        counts = Counter(terms.decode().split())
        size = counts.total()
        uses = [(word + mark, count) for word, count in counts.items() for mark in MARKS if count >= MARKS[mark]]
        lots = _lots(value)
        statement = "INSERT INTO yomitoki_words (book, value, lot, size, uses) VALUES (?, ?, ?, ?, ?)"
        rows = ((value.holder, value.id, lot, size, dict(uses[lot :: len(lots)])) for lot in lots)
        self._db.run_all(self._db.bound(statement, *row) for row in rows)

    def add_direction(self, value: Value, embedder: str, vectors: bytes) -> None:
        if direction := _fitted(codec.load_vectors(vectors).mean(axis=0).tolist()):
            statement = "INSERT INTO yomitoki_directions (book, value, embedder, direction) VALUES (?, ?, ?, ?)"
            self._db.run(statement, value.holder, value.id, embedder, direction)

    def deletions(self, value: Value) -> Iterator[Statement]:
        where = "WHERE book = ? AND value = ?"
        for lot in _lots(value) if value.name == name_in("part", "terms") else ():
            yield self._db.bound(f"DELETE FROM yomitoki_words {where} AND lot = ?", value.holder, value.id, lot)
        if value.name.startswith(name_in("vectors", "")):
            yield self._db.bound(f"DELETE FROM yomitoki_directions {where}", value.holder, value.id)

    def books_with(self, terms: Sequence[str], limit: int) -> list[str]:
        found = self._uses(terms[:MOST_WORDS], min(max(limit, BOOKS_A_WORD), MOST_BOOKS))
        sizes = {book: size for rows in found for book, size, _ in rows}
        usual_size = fmean(sizes.values() or [1])
        scores: dict[str, float] = dict.fromkeys(sorted(sizes), 0)
        for rows in found:
            counts = {book: count for book, _, count in rows}
            rarity = math.log((len(sizes) + 1) / (len(counts) + 0.5))
            for book, count in counts.items():
                damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * sizes[book] / usual_size)
                scores[book] += rarity * count / (count + damping)
        return sorted(scores, key=lambda book: -scores[book])[:limit]

    def _uses(self, words: Sequence[str], most: int) -> list[list[Row]]:
        found: dict[str, list[Row]] = {word: [] for word in words}
        common = list(found)
        for mark in MARKS:
            results = self._holders([word + mark for word in common], most)
            for word in common:
                found[word] += results[word + mark]
            common = [word for word in common if len(results[word + mark]) == most]
        return list(found.values())

    def _holders(self, keys: list[str], most: int) -> dict[str, list[Row]]:
        """A list that is full costs most to fetch, and is only a sample anyway. So it is kept for a while."""
        statement = "SELECT book, size, uses[?] FROM yomitoki_words WHERE uses CONTAINS KEY ? LIMIT ?"
        with self._lock:
            kept = {key: rows for key in keys if (rows := self._samples.get((key, most)))}
        wanted = [key for key in keys if key not in kept]
        results = self._db.run_all(self._db.bound(statement, key, key, most) for key in wanted)
        fetched = dict(zip(wanted, results, strict=True))
        with self._lock:
            self._samples.update({(key, most): rows for key, rows in fetched.items() if len(rows) == most})
        return kept | fetched

    def books_near(self, embedder: str, vector: Sequence[float], limit: int) -> list[str]:
        if not (direction := _fitted(vector)):
            return []
        statement = "SELECT book FROM yomitoki_directions WHERE embedder = ? ORDER BY direction ANN OF ? LIMIT ?"
        rows = self._db.run_on_one(statement, embedder, direction, min(limit, MOST_BOOKS))
        return list(dict.fromkeys(book for (book,) in rows))


def _lots(terms: Value) -> range:
    return range(math.ceil(terms.size / BYTES_A_LOT))


def _fitted(vector: Sequence[float]) -> list[float]:
    """Empty if it has no direction."""
    kept = list(vector[:DIMENSIONS])
    return kept + [0.0] * (DIMENSIONS - len(kept)) if any(kept) else []
