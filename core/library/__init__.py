"""The facade: all that the pages, the commands and other programs do to a library."""

from .api import Added, Library

__all__ = ["Added", "Library"]
