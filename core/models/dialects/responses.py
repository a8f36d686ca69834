"""The Responses API, without which the newer models of OpenAI and Azure call no tools."""

from collections.abc import AsyncIterator, Callable, Collection

from ..model_errors import Feature, Refusal
from .chat_request import Call, ChatRequest, Completion, Ending, Json, call_of, usage_of

LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")
SMALLEST_LIMIT = 16  # that the API takes


class Responses:
    path = "/responses"

    def body(self, chat_request: ChatRequest, limit: int, stream: bool, lacks: Collection[Feature]) -> Json:
        # Nothing of the book is left on the server, so the reasoning travels with the conversation.
        body: Json = {"input": chat_request.messages, "max_output_tokens": max(limit, SMALLEST_LIMIT), "store": False}
        if chat_request.tools:
            body["tools"] = [{"type": "function", "strict": False, **tool} for tool in chat_request.tools]
            if "encrypted reasoning" not in lacks:
                body["include"] = ["reasoning.encrypted_content"]
        if not chat_request.may_call:
            body["tool_choice"] = "none"
        if chat_request.schema and "schemas" not in lacks:
            body["text"] = {"format": {"type": "json_schema", **chat_request.schema}}
        if stream:
            body["stream"] = True
        return body

    async def gather(self, events: AsyncIterator[Json], on_text: Callable[[str], None]) -> Json:
        text = ""
        async for event in events:
            if event["type"] == "response.output_text.delta":
                on_text(text := text + event["delta"])
            elif event["type"] == "error":
                raise Refusal(event)
            elif event["type"] in LAST_EVENTS:
                return dict(event["response"])
        raise Refusal("The stream ended early.", 502)

    def read(self, reply: Json) -> Completion:
        if reply.get("error"):
            raise Refusal(reply["error"])
        items = reply["output"]
        counted = reply.get("usage") or {}
        parts = [part for item in items if item["type"] == "message" for part in item["content"]]
        calls = [call_of(item.get("call_id"), item) for item in items if item["type"] == "function_call"]
        ending: Ending = "cut" if reply.get("status") == "incomplete" else "whole"
        reason = (reply.get("incomplete_details") or {}).get("reason")
        if reason == "content_filter" or any(part["type"] == "refusal" for part in parts):
            ending = "filtered"
        return Completion(
            text="".join(part["text"] for part in parts if part["type"] == "output_text"),
            calls=calls,
            ending=ending,
            usage=usage_of(counted.get("input_tokens"), counted.get("output_tokens"), counted.get("total_tokens")),
            thought=any(item["type"] == "reasoning" for item in items),
            messages=items,
        )

    def result(self, call: Call, text: str) -> Json:
        return {"type": "function_call_output", "call_id": call.id, "output": text}
