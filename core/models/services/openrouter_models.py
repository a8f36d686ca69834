"""OpenRouter."""

import os
from functools import lru_cache

from langchain_openrouter import ChatOpenRouter
from openrouter import OpenRouter

from ..chat_request import Json
from ..http_client import KEPT_CLIENTS
from .exchange import Bound, Sending

NO_TIMEOUT = 24 * 3600 * 1000  # milliseconds. Ours is of the whole request.


def bound(sending: Sending) -> Bound:
    settings = sending.settings
    options: Json = {"max_tokens": sending.limit, **sending.sampling}
    if sending.schema:
        options["response_format"] = {"type": "json_schema", "json_schema": sending.schema}
    if sending.functions:
        options |= {"tools": sending.functions} | ({} if sending.request.may_call else {"tool_choice": "none"})
    return _model(os.getpid(), settings.server, settings.key or "none", settings.model).bind(**options)


@lru_cache(KEPT_CLIENTS)
def _model(process: int, server: str, key: str, model: str) -> ChatOpenRouter:
    """With a client of our own, since the default one retries for minutes."""
    client = OpenRouter(api_key=key, server_url=server, retry_config=None, timeout_ms=NO_TIMEOUT)
    options: Json = {"api_key": key, "client": client}
    return ChatOpenRouter(model=model, **options)
