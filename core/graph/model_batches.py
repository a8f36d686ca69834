"""The keys of a build's batches of facts. They are also the record of what a model has read."""

import re
from collections.abc import Iterable

from ..base.book import Range
from . import MODEL_BATCH

BY_A_SMALL_MODEL = "-small"
WINDOW_BATCH = re.compile(rf"{MODEL_BATCH}(\d+)-(\d+)(?:{BY_A_SMALL_MODEL})?")
SCENES_BATCH = re.compile(rf"{MODEL_BATCH}scenes-(\d+)-(\d+)")


def window_batch(window: Range) -> str:
    return f"{MODEL_BATCH}{window[0]:09d}-{window[1]:09d}"


def scenes_batch(window: Range) -> str:
    return f"{MODEL_BATCH}scenes-{window[0]:09d}-{window[1]:09d}"


def same_people_batch(end: int) -> str:
    return f"{MODEL_BATCH}reconciled-{end:09d}"


def windows_read(keys: Iterable[str]) -> list[Range]:
    """A window of which the model said nothing has no batch, and so does not count."""
    return [(int(found[1]), int(found[2])) for found in map(WINDOW_BATCH.fullmatch, keys) if found]


def windows_judged(keys: Iterable[str]) -> list[Range]:
    """Where the model's silence counts against the rules. A small model overlooks nearly every tie."""
    return windows_read(key for key in keys if not key.endswith(BY_A_SMALL_MODEL))
