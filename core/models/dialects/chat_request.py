"""What is asked of a chat server and what comes back, whichever API it speaks."""

import json
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol
from uuid import uuid4

from ...base.answer import Usage
from ..model_errors import Feature

Json = dict[str, Any]
Ending = Literal["whole", "cut", "filtered"]


@dataclass(frozen=True)
class ChatRequest:
    messages: Sequence[Json]  # {role, content}, and what the dialect itself has made
    reply_tokens: int  # the most that the task needs, thinking aside
    tools: Sequence[Json] = ()  # {name, description, parameters}
    may_call: bool = True
    schema: Json | None = None  # {name, strict, schema}
    greedy: bool = False  # always the likeliest word, which some hosted models refuse
    may_be_cut: bool = False  # the beginning of the reply is of use without its end


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True)
class Completion:
    text: str
    calls: list[Call]
    ending: Ending
    usage: Usage | None
    thought: bool
    messages: list[Json]  # the reply as it must be sent back with the tools' results
    streamed: bool = False


class Dialect(Protocol):
    path: str

    def body(self, chat_request: ChatRequest, limit: int, stream: bool, lacks: Collection[Feature]) -> Json: ...

    async def gather(self, events: AsyncIterator[Json], on_text: Callable[[str], None]) -> Json:
        """A stream, as the reply would have been without one. `on_text` is given all the text so far."""

    def read(self, reply: Json) -> Completion: ...

    def result(self, call: Call, text: str) -> Json: ...


def call_of(given_id: object, function: Json) -> Call:
    """Some servers give a call no id, and some give its arguments as an object."""
    arguments = function.get("arguments") or "{}"
    written = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return Call(str(given_id or f"call_{uuid4().hex[:12]}"), str(function.get("name") or ""), written)


def usage_of(sent: int | None, received: int | None, total: int | None) -> Usage | None:
    """Gemini counts its thoughts in the total alone. A server that counts nothing may send zeros."""
    return Usage(1, int(sent), max(int(received or 0), int(total or 0) - int(sent))) if sent else None
