"""Ollama, through its native API, which alone lets us set the context and keeps the model's own temperature."""

import os
from functools import lru_cache

from langchain_ollama import ChatOllama

from ..chat_request import Json
from ..http_client import KEPT_CLIENTS
from ..ollama_host import client_options, native_address
from .exchange import Bound, Sending


def bound(sending: Sending) -> Bound:
    settings = sending.settings
    options: Json = {"options": {"num_ctx": sending.context, "num_predict": sending.limit, **sending.sampling}}
    if sending.schema:
        options["format"] = sending.schema["schema"]
    if sending.functions and sending.request.may_call:  # it has no way to forbid a call
        options["tools"] = sending.functions
    return _model(os.getpid(), native_address(settings), settings.key, settings.model).bind(**options)


@lru_cache(KEPT_CLIENTS)
def _model(process: int, address: str, key: str, model: str) -> ChatOllama:
    return ChatOllama(model=model, base_url=address, client_kwargs=client_options(key), reasoning=None)
