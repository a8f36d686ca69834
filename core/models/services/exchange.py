"""One request to a provider, and its reply in our terms."""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessageChunk, message_chunk_to_message
from langchain_core.runnables import Runnable
from langsmith import tracing_context

from ...base.answer import Usage
from ...base.settings import Service, Settings
from ..chat_request import CacheUse, Call, ChatRequest, Completion, Ending, Json, Speed
from ..model_errors import Feature, Refusal

Bound = Runnable[LanguageModelInput, AIMessage]
MODULES: dict[Service, str] = {
    "openai": "openai_models",
    "azure": "openai_models",
    "compatible": "openai_models",
    "anthropic": "anthropic_models",
    "gemini": "gemini_models",
    "openrouter": "openrouter_models",
    "ollama": "ollama_models",
}
REASON_FIELDS = ("normalized_finish_reason", "finish_reason", "stop_reason", "done_reason", "incomplete_details")
FILTERED = re.compile("content_filter|refusal|safety|prohibited|blocklist|recitation|spii", re.I)
CUT = re.compile("length|max_(?:output_)?tokens|context_window", re.I)
THOUGHTS = ("reasoning_content", "reasoning", "reasoning_details")
NANOSECONDS = 1e9
TIMED_FROM = 100  # tokens read, below which the time says little


@dataclass(frozen=True)
class Sending:
    """All that decides what is sent."""

    settings: Settings
    request: ChatRequest
    limit: int
    context: int
    uses_responses: bool
    lacks: Collection[Feature]

    @property
    def schema(self) -> Json | None:
        return None if "schemas" in self.lacks else self.request.schema

    @property
    def functions(self) -> list[Json]:
        return [{"type": "function", "function": tool} for tool in self.request.tools]

    @property
    def sampling(self) -> Json:
        return {"temperature": 0} if self.request.greedy else {}


def bound_for(service: Service, sending: Sending) -> Bound:
    """It may take seconds to import, so it is made before the request's clock starts."""
    bound: Bound = import_module(f"{__package__}.{MODULES[service]}").bound(sending)
    return bound


async def exchange(bound: Bound, request: ChatRequest, on_text: Callable[[str], None] | None) -> Completion:
    messages = [one.message if isinstance(one, Completion) else one for one in request.messages]
    with tracing_context(enabled=False):  # or LANGSMITH_TRACING would upload the book's text
        if on_text is None:
            return _read(await bound.ainvoke(messages))
        whole: Any = None
        try:
            async for chunk in bound.astream(messages):
                whole = chunk if whole is None else whole + chunk
                if chunk.text and (text := _text(whole)):
                    on_text(text)
        except ValueError as error:
            if whole is None and "No generation chunks" in str(error):  # it sent the reply whole, which is then lost
                raise Refusal("It does not stream.") from None
            raise
    reply = message_chunk_to_message(whole) if isinstance(whole, BaseMessageChunk) else whole
    return _read(reply)


def _read(reply: Any) -> Completion:
    told = reply.response_metadata
    counted = reply.usage_metadata or {}
    cached = counted.get("input_token_details") or {}
    calls = [Call(one["id"], one["name"], json.dumps(one["args"], ensure_ascii=False)) for one in reply.tool_calls]
    calls += [Call(one["id"] or "", one["name"] or "", one["args"] or "") for one in reply.invalid_tool_calls]
    text = _text(reply)
    blocks = [block for block in reply.content if isinstance(block, dict)]
    signs_of_thought = [
        (counted.get("output_token_details") or {}).get("reasoning"),
        "<think" in text,
        *map(reply.additional_kwargs.get, THOUGHTS),
        *(block.get("type") in ("reasoning", "thinking") for block in blocks),
    ]
    written = sum(cached.get(name) or 0 for name in cached if name == "cache_creation" or name.startswith("ephemeral"))
    is_refused = reply.additional_kwargs.get("refusal") or any(block.get("type") == "refusal" for block in blocks)
    return Completion(
        text=text,
        calls=calls,
        ending="filtered" if is_refused else _ending(told),
        usage=_usage(counted),
        cache=CacheUse(cached.get("cache_read") or 0, written),
        thought=any(signs_of_thought),
        speed=_speed(told),
        message=reply,
    )


def _text(reply: AIMessage) -> str:
    """Without what the model says on its way to the answer."""
    if isinstance(reply.content, str):
        return reply.content
    blocks = ({"type": "text", "text": block} if isinstance(block, str) else block for block in reply.content)
    return "".join(b.get("text") or "" for b in blocks if b.get("type") == "text" and b.get("phase") != "commentary")


def _ending(told: Json) -> Ending:
    blocked = (told.get("prompt_feedback") or {}).get("block_reason")
    reasons = " ".join(str(told.get(name) or "") for name in REASON_FIELDS)
    return "filtered" if blocked or FILTERED.search(reasons) else "cut" if CUT.search(reasons) else "whole"


def _usage(counted: Json) -> Usage | None:
    """Some count thoughts in the total alone. A server that counts nothing may send zeros."""
    sent = counted.get("input_tokens") or 0
    received = max(counted.get("output_tokens") or 0, (counted.get("total_tokens") or 0) - sent)
    return Usage(1, sent, received) if sent else None


def _speed(told: Json) -> Speed | None:
    """Only Ollama tells."""
    read, reading, wrote, writing = (
        told.get(name) or 0 for name in ("prompt_eval_count", "prompt_eval_duration", "eval_count", "eval_duration")
    )
    if read < TIMED_FROM or not (reading and wrote and writing):
        return None
    return Speed(read * NANOSECONDS / reading, wrote * NANOSECONDS / writing)
