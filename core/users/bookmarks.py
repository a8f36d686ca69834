"""Where one person is: each book's spoiler guard and open page, and what they last chose."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field, TypeAdapter

from ..store.protocols import RecordStore
from .records import Records

Offset = Annotated[int, Field(ge=0, strict=True)]


@dataclass(frozen=True)
class Place:
    opened: Offset  # where the page was opened
    reached: Offset  # how far it was scrolled
    at: float = field(default=0.0, compare=False)  # when, in seconds since 1970


OFFSET = TypeAdapter[int](Offset)
PLACE = TypeAdapter(Place)
TEXT = TypeAdapter(str)


class Bookmarks:
    def __init__(self, store: RecordStore, user_id: str) -> None:
        self.positions = Records(store, f"position:{user_id}", OFFSET)
        self.joined_positions = Records(store, f"joined position:{user_id}", OFFSET)  # that volumes had before a join
        self.places = Records(store, f"place:{user_id}", PLACE)
        self.preferences = Records(store, f"preference:{user_id}", TEXT)
