"""One person's highlights and notes. Each is a record of its own, so that two tabs never overwrite each other."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from ..base.book import Span
from ..store.protocols import RecordStore
from .records import Records


@dataclass(frozen=True)
class Note(Span):
    """Its text is the highlighted words. If an update takes them out of the book, they stay here, at an empty span."""

    note: str = ""


NOTE = TypeAdapter(Note)


def notes_of(store: RecordStore, user_id: str) -> Records[Note]:
    return Records(store, f"note:{user_id}", NOTE)
