"""How long work tells whoever is watching how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # done, total


def no_progress(done: int, total: int) -> None:
    """The Progress of a caller who is not watching."""
