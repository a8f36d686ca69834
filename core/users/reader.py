"""What belongs to one person: how far they have read, and their conversations."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from uuid import uuid4

from pydantic import TypeAdapter

from ..base.markup import escape_markdown
from ..base.types import Answer, Book, Span
from ..store.protocol import Store


@dataclass
class Conversation:
    id: str = field(default_factory=lambda: f"{time.time_ns():020d}-{uuid4().hex[:6]}")
    turns: list[Answer] = field(default_factory=list)


@cache
def answers_codec() -> TypeAdapter[list[Answer]]:
    return TypeAdapter(list[Answer])


class Reader:
    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._positions, self._turns, self._titles = (
            f"{kind}:{name}" for kind in ("position", "conversation", "title")
        )

    def positions(self) -> dict[str, int]:
        return {book: int(until) for _, book, until in self._store.records(self._positions)}

    def set_position(self, book: str, until: int | None) -> None:
        if until is None:
            self._store.delete(self._positions, book)
        else:
            self._store.put(self._positions, book, str(until))

    def conversations(self) -> dict[str, str]:
        """Each one's first question by its id, newest first."""
        return {key: title for _, key, title in reversed(list(self._store.records(self._titles)))}

    def open(self, conversation: str) -> Conversation:
        return Conversation(
            conversation, answers_codec().validate_json(self._store.get(self._turns, conversation) or "[]")
        )

    def save(self, conversation: Conversation) -> None:
        self._store.put(self._turns, conversation.id, answers_codec().dump_json(conversation.turns).decode())
        self._store.put(self._titles, conversation.id, conversation.turns[0].question[:80])

    def delete(self, conversation: str) -> None:
        self._store.delete(self._titles, conversation)
        self._store.delete(self._turns, conversation)


def citation(book: Book | None, start: int, end: int) -> str:
    where = [book.title, book.chapter_label(start)] if book else []
    return ", ".join(filter(None, [*where, f"{start}–{end}"]))


def quotation(span: Span, book: Book | None) -> str:
    return f"> {_inline(span.text)}\n>\n> — {_inline(citation(book, span.start, span.end))}"


def as_markdown(turns: list[Answer], books: Mapping[str, Book]) -> str:
    blocks = []
    for turn in turns:
        blocks += [f"## {_inline(turn.question)}", escape_markdown(turn.answer), f"*{turn.status}, {turn.strategy}*"]
        blocks += [quotation(span, books.get(span.book)) for span in turn.evidence]
    return "\n\n".join(blocks) + "\n"


def _inline(text: str) -> str:
    return escape_markdown(" ".join(text.split()))
