"""Chat Completions, as OpenRouter, Gemini, Anthropic, DeepSeek and the local servers speak it."""

from collections.abc import AsyncIterator, Callable, Collection

from ..model_errors import Feature, Refusal
from .chat_request import Call, ChatRequest, Completion, Ending, Json, call_of, usage_of

# DeepSeek's, Ollama's and OpenRouter's names for a model's thoughts, and Gemini's for their signature.
THOUGHTS = ("reasoning_content", "reasoning", "reasoning_details", "extra_content")
ENDINGS: dict[str, Ending] = {"length": "cut", "content_filter": "filtered"}


class ChatCompletions:
    path = "/chat/completions"

    def body(self, chat_request: ChatRequest, limit: int, stream: bool, lacks: Collection[Feature]) -> Json:
        # OpenAI refuses the older name of the limit, and Ollama ignores the newer.
        body: Json = {"messages": chat_request.messages}
        body["max_completion_tokens" if "max_tokens" in lacks else "max_tokens"] = limit
        if chat_request.tools:
            body["tools"] = [{"type": "function", "function": tool} for tool in chat_request.tools]
        if not chat_request.may_call:
            body["tool_choice"] = "none"
        if chat_request.schema and "schemas" not in lacks:
            body["response_format"] = {"type": "json_schema", "json_schema": chat_request.schema}
        if chat_request.greedy:
            body["temperature"] = 0
        if stream:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        return body

    async def gather(self, events: AsyncIterator[Json], on_text: Callable[[str], None]) -> Json:
        message: Json = {"tool_calls": []}
        choice: Json = {"message": message}
        reply: Json = {}
        async for event in events:
            reply["usage"] = event.get("usage") or reply.get("usage")
            for part in event.get("choices") or ():
                reply["choices"] = [choice]
                choice |= {name: part[name] for name in ("finish_reason", "error") if part.get(name)}
                delta = part.get("delta") or {}
                _extend(message, delta, ("content", "refusal", *THOUGHTS))
                for piece in delta.get("tool_calls") or ():
                    _extend_calls(message["tool_calls"], piece)
                if delta.get("content"):
                    on_text(_text(message["content"]))
        return reply

    def read(self, reply: Json) -> Completion:
        if error := reply.get("error") or reply["choices"][0].get("error"):  # OpenRouter's, inside a 200
            raise Refusal(error)
        choice = reply["choices"][0]
        counted = reply.get("usage") or {}
        message = choice["message"]
        made = choice["message"].get("tool_calls") or []
        text = _text(message.get("content"))
        calls = [call_of(call.get("id"), call["function"]) for call in made]
        thoughts = {name: message[name] for name in THOUGHTS if message.get(name) is not None}
        echo: Json = {"role": "assistant", "content": text or None, **thoughts}
        if calls:
            echo["tool_calls"] = [
                {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
                | ({"extra_content": given["extra_content"]} if given.get("extra_content") else {})
                for call, given in zip(calls, made, strict=True)
            ]
        hidden = (counted.get("completion_tokens_details") or {}).get("reasoning_tokens")
        ending = ENDINGS.get("content_filter" if message.get("refusal") else choice.get("finish_reason") or "", "whole")
        usage = usage_of(counted.get("prompt_tokens"), counted.get("completion_tokens"), counted.get("total_tokens"))
        return Completion(text, calls, ending, usage, any([*thoughts.values(), hidden, "<think" in text]), [echo])

    def result(self, call: Call, text: str) -> Json:
        return {"role": "tool", "tool_call_id": call.id, "content": text}


def _text(content: str | list[Json] | None) -> str:
    return "".join(part.get("text") or "" for part in content) if isinstance(content, list) else content or ""


def _extend(whole: Json, delta: Json, names: tuple[str, ...]) -> None:
    for name in names:
        if (piece := delta.get(name)) is not None:
            adds_up = isinstance(piece, str | list) and type(whole.get(name)) is type(piece)
            whole[name] = whole[name] + piece if adds_up else piece


def _extend_calls(calls: list[Json], piece: Json) -> None:
    """Gemini sends each call whole, with no index or the same one. A new name and id mean a new call."""
    function = piece.get("function") or {}
    call = next((call for call in reversed(calls) if call["index"] == piece.get("index")), None)
    if call is None or (function.get("name") and (not piece.get("id") or piece["id"] != call["id"])):
        calls.append(call := {"index": piece.get("index"), "id": piece.get("id"), "function": {}})
        call["function"]["name"] = function.get("name")
    _extend(call["function"], function, ("arguments",))
    _extend(call, piece, ("extra_content",))
