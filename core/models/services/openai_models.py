"""OpenAI, Azure, and any server that speaks their API."""

import json
from typing import Any
from uuid import uuid4

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_openai.chat_models.base import BaseChatOpenAI, ChatOpenAI
from pydantic import SecretStr

from ..chat_request import Json
from ..http_client import client_for
from ..model_errors import Refusal
from .exchange import THOUGHTS, Bound, Sending

SMALLEST_LIMIT = 16  # that the Responses API takes
SIGNATURES = "signatures"  # by call, as Gemini gives them behind a gateway


def bound(sending: Sending) -> Bound:
    client = client_for(sending.settings)
    options: Json = {
        "model": sending.settings.model,
        "base_url": sending.settings.server,
        "api_key": SecretStr(client.api_key),
        "root_async_client": client,
        "async_client": client.chat.completions,
        "client": client.chat.completions,  # never used, but one would be made in its place
        "stream_usage": True,
        "stream_chunk_timeout": None,  # ours is of the whole request
        **sending.sampling,
    }
    choice = {} if sending.request.may_call else {"tool_choice": "none"}
    tools = {"tools": sending.functions, **choice} if sending.functions else {}
    return (_responses if sending.uses_responses else _completions)(sending, options).bind(**tools)


def _responses(sending: Sending, options: Json) -> ChatOpenAI:
    """Nothing of the book is left on the server, so the reasoning travels with the conversation."""
    has_reasoning = sending.functions and "encrypted reasoning" not in sending.lacks
    return ChatOpenAI(
        **options,
        use_responses_api=True,
        output_version="responses/v1",
        store=False,
        include=["reasoning.encrypted_content"] if has_reasoning else None,
        max_completion_tokens=max(sending.limit, SMALLEST_LIMIT),
        extra_body={"text": {"format": {"type": "json_schema", **sending.schema}}} if sending.schema else None,
    )


def _completions(sending: Sending, options: Json) -> "CompatibleChat":
    """The schema goes in the extra body, or the client would raise on a reply that we can still read."""
    body: Json = {"max_completion_tokens" if "max_tokens" in sending.lacks else "max_tokens": sending.limit}
    if sending.schema:
        body["response_format"] = {"type": "json_schema", "json_schema": sending.schema}
    return CompatibleChat(**options, use_responses_api=False, require_finish_signal=False, extra_body=body)


class CompatibleChat(BaseChatOpenAI):
    """LangChain keeps only OpenAI's own fields. Other servers want their reasoning back, and may give a call no id."""

    def _get_request_payload(self, input_: LanguageModelInput, *, stop: list[str] | None = None, **kwargs: Any) -> Json:
        payload: Json = super()._get_request_payload(input_, stop=stop, **kwargs)
        if not payload.get("stream"):
            payload.pop("stream", None)
        for message, sent in zip(self._convert_input(input_).to_messages(), payload["messages"], strict=True):
            if isinstance(message, AIMessage):
                kept = message.additional_kwargs
                sent |= {name: kept[name] for name in (*THOUGHTS, "extra_content") if name in kept}
                for call in sent.get("tool_calls", ()):
                    call |= kept.get(SIGNATURES, {}).get(call["id"], {})
        return payload

    def _create_chat_result(self, response: Any, generation_info: Json | None = None) -> ChatResult:
        reply = response if isinstance(response, dict) else response.model_dump(warnings=False)
        if error := reply.get("error") or reply["choices"][0].get("error"):
            raise Refusal(error)
        choice = reply["choices"][0]
        choice["message"] = message = {"role": "assistant"} | _without_nulls(choice.get("message") or {})
        kept = _mended(message, is_whole=True)
        result = super()._create_chat_result(reply, generation_info)
        result.generations[0].message.additional_kwargs |= kept
        return result

    def _convert_chunk_to_generation_chunk(
        self, chunk: Json, default_chunk_class: type, base_generation_info: Json | None
    ) -> ChatGenerationChunk | None:
        choice: Json = next(iter(chunk.get("choices") or ()), {})
        if choice.get("error"):
            raise Refusal(choice["error"])
        choice["delta"] = choice.get("delta") or {}
        kept = _mended(choice["delta"], is_whole=False)
        generation = super()._convert_chunk_to_generation_chunk(chunk, default_chunk_class, base_generation_info)
        if generation:
            generation.message.additional_kwargs |= kept
        return generation


def _without_nulls(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _mended(message: Json, is_whole: bool) -> Json:
    """Gives each call an id, and its arguments as text. It returns what must be kept beside them."""
    kept = {name: message[name] for name in (*THOUGHTS, "extra_content", "refusal") if message.get(name) is not None}
    for call in message.get("tool_calls") or ():
        function = call["function"] = call.get("function") or {}
        if function.get("name"):
            call["id"] = call.get("id") or f"call_{uuid4().hex}"
        if isinstance(function.get("arguments"), dict) or (is_whole and not function.get("arguments")):
            function["arguments"] = json.dumps(function.get("arguments") or {}, ensure_ascii=False)
        if call.get("extra_content") and call.get("id"):
            kept.setdefault(SIGNATURES, {})[call["id"]] = {"extra_content": call["extra_content"]}
    return kept
