"""What is asked of a chat model and what comes back, whichever provider serves it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ..base.answer import Usage

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage

Json = dict[str, Any]
Ending = Literal["whole", "cut", "filtered"]


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True)
class CacheUse:
    """Of a request's input tokens, those that a provider prices apart."""

    read: int = 0
    written: int = 0

    def __add__(self, other: "CacheUse") -> "CacheUse":
        return CacheUse(self.read + other.read, self.written + other.written)


@dataclass(frozen=True)
class Speed:
    """In tokens a second."""

    reading: float
    writing: float

    def seconds(self, input_tokens: int, output_tokens: int) -> float:
        return input_tokens / self.reading + output_tokens / self.writing


@dataclass(frozen=True)
class Completion:
    text: str
    calls: list[Call]
    ending: Ending
    usage: Usage | None
    cache: CacheUse
    thought: bool
    speed: Speed | None
    message: "AIMessage"  # as it must be sent back with the tools' results, with the model's reasoning


@dataclass(frozen=True)
class ChatRequest:
    messages: Sequence[Json | Completion]
    reply_tokens: int  # the most that the task needs, thinking aside
    tools: Sequence[Json] = ()  # {name, description, parameters}
    may_call: bool = True
    schema: Json | None = None  # {name, strict, schema}
    greedy: bool = False  # always the likeliest word, which some hosted models refuse
    may_be_cut: bool = False  # the beginning of the reply is of use without its end


def said(role: str, content: str) -> Json:
    return {"role": role, "content": content}


def result_of(call: Call, text: str) -> Json:
    return said("tool", text) | {"tool_call_id": call.id, "name": call.name}
