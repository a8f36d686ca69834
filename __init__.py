"""Yomitoki: talk with novels. These names, as docs/commands.md describes them, are the public API."""

from .core.base.answer import Answer
from .core.base.book import Book
from .core.base.errors import InputError, ModelError, StoreError, YomitokiError
from .core.base.story_graph import Graph
from .core.books.add_and_edit import Added
from .core.library.api import Library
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
