"""The versions of what is derived from a book. A stored book that bears another is made again.

Raise one when the same input gives another result. tests/books/test_versions.py notices if you forget.
"""

from functools import cache
from importlib.metadata import version

PARSER = 5  # from a file to its text, chapters and ruby
RULES = 5  # from a text to its index and the rules' facts
DICTIONARIES = ("sudachidict-core", "PyStemmer")


def parser_version() -> str:
    return str(PARSER)


@cache
def rules_version() -> str:
    return " ".join([str(RULES), *map(version, DICTIONARIES)])
