"""The library as a command opens it: what takes time is said."""

from ..library.api import Library
from .printing import LOG_LINES, warn


def open_library() -> Library:
    library = Library()
    if problem := library.shared.saved_settings.problem:
        warn(problem)
    library.shared.cache.on_remaking = lambda book: warn(f"{book.title}: bringing it up to date")
    shown: set[tuple[str, int]] = set()

    def on_download(model: str, done: int, total: int) -> None:
        if (tenth := (model, done * LOG_LINES // max(total, 1))) not in shown:
            shown.add(tenth)
            warn(f"Downloading {model}: {done}/{total} MB")

    library.shared.on_download = on_download
    return library
