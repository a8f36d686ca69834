"""Finding out what a server has: its models, and what the chosen one can do."""

import re
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel

from ..base.errors import ModelError
from ..base.settings import Settings
from .abilities import Abilities
from .chat import Chat, said
from .dialects import ChatRequest, Json
from .http_client import ANTHROPIC_HOST, client_for
from .model_errors import TooLongError, UnsupportedError
from .reply_parsing import parse_reply
from .reply_schemas import strict_schema
from .request_runner import glance
from .saved_replies import Cache

NOT_FOR_CHAT = re.compile("embed|whisper|tts|dall-e|image|audio|realtime|transcribe|moderation|rerank|sora|veo", re.I)
# OpenRouter's, vLLM's, Anthropic's, Groq's and LM Studio's names for it.
CONTEXT_FIELDS = ("context_length", "max_model_len", "max_input_tokens", "context_window", "loaded_context_length")
# Where Ollama and LM Studio tell the size that a model was loaded with, which is seldom its greatest.
LOADED = {"/api/ps": "models", "/api/v0/models": "data"}
PROBE_TOKENS = 60
CLOCK: Json = {"name": "clock", "description": "Tells the time.", "parameters": {"type": "object", "properties": {}}}


class Probe(BaseModel):
    signal: Literal["amber"]


def list_models(settings: Settings) -> list[str]:
    names = (str(entry["id"]).removeprefix("models/") for entry in _listed(settings, f"{settings.server}/models"))
    for_chat = [name for name in names if not NOT_FOR_CHAT.search(name)]
    elsewhere = _forwarded_models(settings) if settings.is_local else set()
    return sorted(name for name in for_chat if name not in elsewhere)


def _forwarded_models(settings: Settings) -> set[str]:
    """Ollama lists its cloud's models among its own, and sends their prompts there."""
    try:
        tags = _listed(settings, settings.server.removesuffix("/v1") + "/api/tags", "models")
    except ModelError:  # it is not Ollama
        return set()
    return {entry["id"] for entry in tags if entry.get("remote_host") or entry.get("remote_model")}


def probe(settings: Settings, cache: Cache) -> Abilities:
    """Three small requests. The first proves the address, the key and the model's name."""
    found = Abilities(tested=True)
    chat = Chat(settings, cache, found)
    if not chat.send(
        ChatRequest([said("user", "Reply with OK.")], PROBE_TOKENS), PROBE_TOKENS, lambda text: None
    ).streamed:
        found.lacks.add("streaming")
    found.context = _context(settings)
    with suppress(UnsupportedError, TooLongError):  # a refusal has been noted, and a talkative model proves nothing
        # Only a refusal counts. A model that could call the tool may still choose not to.
        chat.converse(ChatRequest([said("user", "What time is it? Use the clock.")], PROBE_TOKENS, tools=[CLOCK]))
    try:
        # The prompt does not give the form away, so only a server that enforces it can pass.
        shape = {"name": "Probe", "strict": True, "schema": strict_schema(Probe)}
        parse_reply(
            chat.converse(ChatRequest([said("user", "Reply in JSON.")], PROBE_TOKENS, schema=shape)).text, Probe
        )
    except ModelError:
        found.lacks.add("schemas")
    return found


def _context(settings: Settings) -> int | None:
    places = {f"{settings.server}/models": "data"}
    if settings.is_local:
        places = {settings.server.removesuffix("/v1") + path: field for path, field in LOADED.items()} | places
    for address, field in places.items():
        with suppress(ModelError):
            for entry in _listed(settings, address, field):
                if entry["id"] in (settings.model, f"{settings.model}:latest", f"models/{settings.model}"):
                    for size in map(entry.get, CONTEXT_FIELDS):
                        if isinstance(size, int) and size > 0:
                            return size
    return None


def _listed(settings: Settings, address: str, field: str = "data") -> list[Json]:
    client = client_for(settings)
    headers = {}
    if urlsplit(address).hostname == ANTHROPIC_HOST:  # its list is not part of its OpenAI layer
        headers = {"x-api-key": client.api_key, "anthropic-version": "2023-06-01"}

    async def fetch() -> list[Json]:
        reply: Any = await client.get(address, cast_to=object, options={"headers": headers})
        return [entry | {"id": entry.get("id") or entry["name"]} for entry in reply[field] or ()]

    return glance(settings, fetch)
