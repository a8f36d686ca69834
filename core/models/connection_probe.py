"""Finding out what a server has: its models, and what the chosen one can do."""

import random
import re
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel

from ..base.errors import ModelError
from ..base.settings import Settings
from .abilities import Abilities
from .chat import Chat
from .chat_request import ChatRequest, Json, said
from .http_client import ANTHROPIC_HOST, client_for
from .model_errors import SmallerContextError, TooLongError, UnsupportedError
from .ollama_host import details_of, native_address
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
TIMED_NUMBERS = range(100, 200)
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
        tags = _listed(settings, native_address(settings) + "/api/tags", "models")
    except ModelError:  # it is not Ollama
        return set()
    return {entry["id"] for entry in tags if entry.get("remote_host") or entry.get("remote_model")}


def probe(settings: Settings, cache: Cache) -> Abilities:
    """Three small requests. The first proves the address, the key and the model's name."""
    found = Abilities(tested=True)
    if settings.is_local or settings.service == "ollama":
        _ask_ollama(settings, found)
    chat = Chat(settings, cache, found)
    opening = ChatRequest([said("user", _timed_prompt() if found.is_ollama else "Reply with OK.")], PROBE_TOKENS)
    with suppress(SmallerContextError):  # an address that is not Ollama's after all
        chat.send(opening, PROBE_TOKENS, lambda text: None)
    if not chat.usage.requests:
        chat.send(opening, PROBE_TOKENS, lambda text: None)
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


def learn_size(settings: Settings, found: Abilities) -> None:
    """Of an Ollama's model that was named in the environment, and so was never tested. Its size decides its prompts."""
    if settings.service == "ollama" and not (found.is_ollama or found.tested or "native API" in found.lacks):
        _ask_ollama(settings, found)


def learn_speed(chat: Chat) -> None:
    """With one short request, which costs nothing on this computer. It holds no word of any book."""
    if chat.abilities.is_ollama and chat.settings.is_local and chat.abilities.speed is None:
        with suppress(ModelError):  # the build itself will say what is wrong
            chat.send(ChatRequest([said("user", _timed_prompt())], PROBE_TOKENS), PROBE_TOKENS)


def _timed_prompt() -> str:
    """Never the same, or Ollama would read it from its cache."""
    numbers = " ".join(map(str, random.sample(TIMED_NUMBERS, len(TIMED_NUMBERS))))
    return f"Ignore these numbers: {numbers}. Count from 1 to 20."


def _ask_ollama(settings: Settings, found: Abilities) -> None:
    with suppress(ModelError):  # it is no Ollama, or the first request will say what is wrong
        details = details_of(settings)
        found.is_ollama = True
        found.most_context = details.context
        found.billions = details.billions


def _context(settings: Settings) -> int | None:
    places = {f"{settings.server}/models": "data"}
    if settings.is_local:
        places = {native_address(settings) + path: field for path, field in LOADED.items()} | places
    for address, field in places.items():
        with suppress(ModelError):
            for entry in _listed(settings, address, field):
                if entry["id"] in (settings.model, f"{settings.model}:latest", f"models/{settings.model}"):
                    of_llama_cpp = (entry.get("meta") or {}).get("n_ctx")
                    for size in (*map(entry.get, CONTEXT_FIELDS), of_llama_cpp):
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
