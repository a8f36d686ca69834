"""crash.py HOME OUT OPERATION: runs the operation on copies of a library, killed at each SQL statement in turn."""

import itertools
import os
import shutil
import signal
import sqlite3
import sys

from yomitoki import Library
from yomitoki.core.samples import STORIES

OPERATIONS = {
    "add": lambda library: library.add("new.txt", data=b"Anna said hello. Anna's brother, Ben, said goodbye."),
    "update": lambda library: library.add("later.txt"),
    "open": lambda library: library.graph(library.books()[0].id),
    "remove": lambda library: library.remove(library.books()[0].id),
}


def die_at(last):
    connect = sqlite3.connect
    counter = itertools.count()

    def trace(statement):
        changes = statement.lstrip().startswith(("BEGIN", "CREATE", "DROP", "INSERT", "DELETE", "UPDATE", "COMMIT"))
        if changes and next(counter) == last:
            os.kill(os.getpid(), signal.SIGKILL)

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the file
        db.set_trace_callback(trace)
        return db

    sqlite3.connect = traced


home, out, operation = sys.argv[1:]
Library(f"{out}-warm-up").add(STORIES[1])  # the children inherit what this imports
for moment in itertools.count():
    copy = shutil.copytree(home, f"{out}/{moment:03}")
    if not os.fork():
        die_at(moment)
        OPERATIONS[operation](Library(copy))
        os._exit(0)
    if not os.WIFSIGNALED(os.wait()[1]):
        break
