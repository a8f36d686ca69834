"""Anthropic, through its Messages API."""

import os
from functools import lru_cache

from langchain_anthropic import ChatAnthropic
from pydantic import SecretStr

from ..chat_request import Completion, Json
from ..http_client import KEPT_CLIENTS
from .exchange import Bound, Sending

CACHED = {"cache_control": {"type": "ephemeral"}}


def bound(sending: Sending) -> Bound:
    """Writing to the cache costs extra, so only what will be sent again is marked: the tools, and a conversation."""
    settings = sending.settings
    request = sending.request
    options: Json = {"max_tokens": sending.limit, **sending.sampling}
    if sending.schema:
        options["output_config"] = {"format": {"type": "json_schema", "schema": sending.schema["schema"]}}
    if request.tools:
        *others, last = (
            {"name": tool["name"], "description": tool["description"], "input_schema": tool["parameters"]}
            for tool in request.tools
        )
        options["tools"] = [*others, last | CACHED]
        if not request.may_call:
            options["tool_choice"] = {"type": "none"}
        elif any(isinstance(message, Completion) for message in request.messages):
            options |= CACHED
    return _model(os.getpid(), settings.server, settings.key, settings.model).bind(**options)


@lru_cache(KEPT_CLIENTS)
def _model(process: int, server: str, key: str, model: str) -> ChatAnthropic:
    # The placeholder stops the client from falling back on the environment's credentials.
    options: Json = {"api_key": SecretStr(key or "none"), "auth_token": None, "stream_chunk_timeout": None}
    return ChatAnthropic(model_name=model, base_url=server.removesuffix("/v1"), max_retries=0, **options)
