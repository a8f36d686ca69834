"""The versions of the code that derives things from a book. Each is a digest of that code, so none is forgotten."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from ..base.types import digest

CORE = Path(__file__).parents[1]


def _fingerprint(patterns: tuple[str, ...], packages: tuple[str, ...] = ()) -> str:
    files = sorted(path for pattern in patterns for path in CORE.glob(pattern))
    return digest(*(path.read_text("utf-8") for path in files), *map(version, packages))


@cache
def parser_version() -> str:
    return _fingerprint(("formats/*.py",))


@cache
def rules_version() -> str:
    return _fingerprint(("language/**/*.py", "graph/quick.py"), ("sudachidict-core", "PyStemmer"))
