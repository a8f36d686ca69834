"""One person's conversations. Each turn is a record of its own, so that two tabs never overwrite each other."""

import time
from dataclasses import dataclass
from uuid import uuid4

from pydantic import TypeAdapter

from ..base.errors import Message
from ..store.protocols import RecordStore
from .records import Records
from .stored_answers import StoredAnswer

TITLE_LENGTH = 80
RANDOM_DIGITS = 6


@dataclass(frozen=True)
class Request:
    question: str
    strategy: str
    books: tuple[str, ...] = ()  # none lets the app choose
    in_hand: str = ""
    fuller: bool = False
    allow_scan: bool = False
    rerank: bool = False


@dataclass(frozen=True)
class Turn:
    """Stored as soon as it is asked. Asked again, it keeps its answer until the new one has come."""

    request: Request
    answer: StoredAnswer | None = None
    error: Message | None = None
    waiting: bool = False


TURN = TypeAdapter(Turn)


def new_id() -> str:
    """Of a conversation or a turn. Ids sort by age."""
    return f"{time.time_ns():020d}-{uuid4().hex[:RANDOM_DIGITS]}"


class Conversations:
    def __init__(self, store: RecordStore, user_id: str) -> None:
        self._store = store
        self._user_id = user_id
        self._titles = f"title:{user_id}"

    def titles(self) -> dict[str, str]:
        """Each one's first question by its id, newest first."""
        return {key: title for _, key, title in reversed(list(self._store.records(self._titles)))}

    def turns(self, conversation: str) -> Records[Turn]:
        return Records(self._store, f"turn:{self._user_id}:{conversation}", TURN)

    def save(self, conversation: str, key: str, turn: Turn) -> None:
        if self._store.get(self._titles, conversation) is None:
            self._store.put(self._titles, conversation, turn.request.question[:TITLE_LENGTH])
        self.turns(conversation).put(key, turn)

    def delete(self, conversation: str) -> None:
        self.turns(conversation).clear()
        self._store.delete(self._titles, conversation)
