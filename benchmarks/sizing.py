"""What one book, one question and one change cost on Cassandra, for sizing a larger library on paper."""

import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.run import seconds, show
from core.library.api import Library

FLUSH_SECONDS = 60  # the shortest period that Cassandra takes
CHANGES = 200


def sizing(library: Library, files: list[Path], questions: list[str]) -> None:
    """For a library of just these files, from which nothing has been removed."""
    books = library.books()
    db = library.store._db
    show("Characters a book", f"{statistics.mean(book.length for book in books):,.0f}")
    keyspace = library.settings.cassandra_keyspace
    tables = db.run_on_one("SELECT table_name FROM system_schema.tables WHERE keyspace_name = ?", keyspace)
    for (table,) in tables:
        db.define(f"ALTER TABLE {table} WITH memtable_flush_period_in_ms = {FLUSH_SECONDS * 1000}")
    time.sleep(2 * FLUSH_SECONDS)
    for (table,) in tables:
        db.define(f"ALTER TABLE {table} WITH memtable_flush_period_in_ms = 0")
    usage = "SELECT table_name, mebibytes FROM system_views.disk_usage WHERE keyspace_name = ?"
    for table, mebibytes in db.run_on_one(usage, keyspace):  # rounded up, so a small table seems larger
        show(f"On disk, a book: {table}", f"{mebibytes * 2**20 / len(books) / 1000:,.0f} kB")

    tracemalloc.start()
    entries = library.store.entries()
    show("In each process's list, a book", f"{tracemalloc.get_traced_memory()[0] / len(entries):,.0f} bytes")
    tracemalloc.stop()
    show("Reading that list, a book", f"{1000 * seconds(library.store.entries) / len(entries):.2f} ms")
    changes = seconds(lambda: [library.store.update_book(books[0]) for _ in range(CHANGES)])
    show("Changes a second, from one writer", f"{CHANGES / changes:.0f}")

    sent = []
    db._session.add_request_init_listener(sent.append)

    def requests(work: Callable[[], object]) -> int:
        sent.clear()
        work()
        return len(sent)

    for question in questions:
        library.ask(question)
    warm = [requests(partial(library.ask, question)) for question in questions]
    show("Requests, a warm question", f"{statistics.mean(warm):.0f}")
    counts = []
    for file, book in zip(files, books, strict=True):
        vectors = {name: library.store.vectors(book.id, name) for name in library.store.embedders(book.id)}
        library.remove(book.id)
        counts.append(requests(partial(library.add, file)))
        for name, data in vectors.items():
            library.store.put_vectors(book.id, name, data)
    show("Requests, an import", f"{statistics.mean(counts):,.0f}")
