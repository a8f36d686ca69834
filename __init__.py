"""Yomitoki: talk with novels. These names, as docs/commands.md describes them, are the public API."""

from .core.base.errors import InputError, ModelError, StoreError, YomitokiError
from .core.base.types import Answer, Book, Graph
from .core.library import Added, Library
from .core.retrieval.options import Options

__all__ = [
    "Added",
    "Answer",
    "Book",
    "Graph",
    "InputError",
    "Library",
    "ModelError",
    "Options",
    "StoreError",
    "YomitokiError",
]
