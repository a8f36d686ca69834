"""Gemini, through Google's own API."""

import os
from functools import lru_cache

from langchain_google_genai import ChatGoogleGenerativeAI

from ..chat_request import Json
from ..http_client import KEPT_CLIENTS
from .exchange import Bound, Sending


def bound(sending: Sending) -> Bound:
    settings = sending.settings
    model = _model(os.getpid(), settings.server, settings.key, settings.model)
    options: Json = {"max_output_tokens": sending.limit, **sending.sampling}
    if sending.schema:
        options |= {"response_mime_type": "application/json", "response_json_schema": sending.schema["schema"]}
    if sending.functions:
        return model.bind_tools(sending.functions, tool_choice=None if sending.request.may_call else "none", **options)
    return model.bind(**options)


@lru_cache(KEPT_CLIENTS)
def _model(process: int, server: str, key: str, model: str) -> ChatGoogleGenerativeAI:
    """The saved address is that of Google's OpenAI layer, which also lists the models and makes vectors."""
    address = server.removesuffix("/openai").removesuffix("/v1beta")
    options: Json = {"api_key": key or "none", "base_url": address, "vertexai": False, "max_retries": 1}  # tries
    return ChatGoogleGenerativeAI(model=model, **options)
