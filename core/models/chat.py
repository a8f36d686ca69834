"""The chat model. One Chat serves one task: it counts what that task used, and stops when the task is stopped."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from ..base.answer import Usage
from ..base.digests import digest
from ..base.errors import ModelError
from ..base.settings import DESKTOP_CONTEXT, Settings
from .abilities import Abilities
from .dialects import ChatCompletions, ChatRequest, Completion, Dialect, Json, Responses
from .http_client import client_for
from .model_errors import CUT_OFF, FILTERED, REQUEST_TOO_LONG, SmallerContextError, TooLongError, UnsupportedError
from .prompts import Prompt
from .reply_parsing import Reply, parse_reply
from .reply_schemas import compact, form_in_words, strict_schema
from .request_runner import call
from .saved_replies import KEY_LENGTH, REPLY, Cache, SavedReply, note_book
from .token_estimates import characters_in, estimate_tokens, price
from .token_meter import CapReachedError, Meter

LONGEST_REPLY = 16_000
LEAST_THINKING = 4000
MOST_THINKING = 16_000
SHORTEST_REPLY = 200
SMALL_CONTEXT = 8192
Saved = TypeVar("Saved", bound=SavedReply)
OnText = Callable[[str], None]
REPLY_ONE_IN = 3  # tokens of the context, which are kept for the reply
LEAST_ROOM = 200  # characters
NEARLY_AT_LIMIT = 0.9
SHOWN_ONE_IN = 3  # fewer of a reply's tokens than this were shown, if it thought in secret


class Budget(Protocol):
    """Tokens that several tasks share."""

    def take(self, tokens: int) -> None:
        """Raises FatalModelError if too few are left."""

    def settle(self, difference: int) -> None: ...


class Chat:
    def __init__(
        self,
        settings: Settings,
        cache: Cache,
        abilities: Abilities,
        stop: threading.Event | None = None,
        cap: int | None = None,
        budget: Budget | None = None,
        has_book: Callable[[str], bool] = lambda book: True,
    ) -> None:
        self.settings = settings
        self.stop = stop or threading.Event()
        self.abilities = abilities
        self._cache = cache
        self._meter = Meter(cap)
        self._budget = budget
        self._has_book = has_book
        self._is_ending = threading.Event()
        self.cancel = threading.Event()  # unlike `stop`, it lets the replies that are on their way arrive
        self._unanswered: dict[object, Usage] = {}

    def send_no_more(self) -> None:
        self._is_ending.set()

    def _may_send(self) -> bool:
        return not (self._is_ending.is_set() or self.cancel.is_set())

    @property
    def usage_under_way(self) -> Usage:
        return sum(list(self._unanswered.values()), Usage())

    @property
    def usage(self) -> Usage:
        return self._meter.usage

    @property
    def dollars(self) -> float | None:
        return price(self.settings, self.usage.input_tokens, self.usage.output_tokens) if self.usage.requests else None

    @property
    def context(self) -> int:
        known = [size for size in (self.settings.context_tokens, self.abilities.context) if size]
        return min(known, default=self.settings.assumed_context)

    @property
    def is_small(self) -> bool:
        """Too small for tools, their instructions and anything that they return."""
        return self.context <= SMALL_CONTEXT

    @property
    def dialect(self) -> Dialect:
        wanted = self.settings.is_openai or "chat completions" in self.abilities.lacks
        api = self.settings.api
        return Responses() if api == "responses" or (api == "auto" and wanted) else ChatCompletions()

    def spare(self, reserved: int) -> int:
        """How many tokens fit in a request, beside so many of other matter."""
        return self.context - min(self.context // REPLY_ONE_IN, LONGEST_REPLY) - reserved

    def room(self, like: str, reserved: int) -> int:
        """The same, in characters of such text."""
        return max(characters_in(self.spare(reserved), like), LEAST_ROOM)

    def ask(self, prompt: Prompt, schema: type[Reply], on_text: OnText | None = None) -> Reply:
        """A reply in the shape of the schema."""
        return parse_reply(self.converse(request_for(prompt, schema), on_text).text, schema)

    def ask_once(self, prompt: Prompt, schema: type[Saved], book: str) -> Saved:
        """The reply is saved for as long as the book is, and the same request is never sent again."""
        if saved := self.saved(prompt, schema, book):
            return saved
        reply = self.ask(prompt, schema)
        self.save(prompt, reply, book)
        return reply

    def save(self, prompt: Prompt, reply: SavedReply, book: str) -> None:
        if not book or self._has_book(book):  # it may have been removed meanwhile
            key = self._key(prompt, type(reply))
            note_book(self._cache, book, REPLY, key)
            self._cache.put(REPLY, key, reply.model_dump_json())

    def saved(self, prompt: Prompt, schema: type[Saved], book: str) -> Saved | None:
        key = self._key(prompt, schema)
        with suppress(ValidationError):  # a damaged one is asked for again
            reply = schema.model_validate_json(self._cache.get(REPLY, key) or "")
            note_book(self._cache, book, REPLY, key)
            return reply
        return None

    def converse(self, chat_request: ChatRequest, on_text: OnText | None = None) -> Completion:
        """With `on_text` the reply is streamed to it, if the server can."""
        thinks = self.abilities.thinks or isinstance(self.dialect, Responses)
        limit = self._limit(chat_request, max(LEAST_THINKING, chat_request.reply_tokens) if thinks else 0)
        reply = self.send(chat_request, limit, on_text)
        if _spent_on_thinking(reply, limit) and (more := self._limit(chat_request, MOST_THINKING)) > limit:
            self.abilities.thinks = True
            reply = self.send(chat_request, more, on_text)
        if reply.ending == "cut" and not (chat_request.may_be_cut and reply.text):
            raise TooLongError(CUT_OFF)
        if reply.ending == "filtered":
            raise ModelError(FILTERED)
        return reply

    def send(self, chat_request: ChatRequest, limit: int, on_text: OnText | None = None) -> Completion:
        """One reply, however it ended. What the server refuses is left out, now and from now on."""
        while True:
            lacked = set(self.abilities.lacks)
            try:
                return self._metered(chat_request, limit, on_text)
            except UnsupportedError as error:
                if error.feature in lacked or (error.feature == "tools" and not chat_request.tools):
                    raise
                self.abilities.lacks.add(error.feature)
                if error.by_ollama and not (self.settings.context_tokens or self.abilities.context):
                    self.abilities.context = DESKTOP_CONTEXT  # it was not at its usual port
                if error.feature == "tools":
                    raise
            except TooLongError as error:
                if not error.context or error.context >= self.context:
                    raise
                self.abilities.context = error.context
                raise SmallerContextError(REQUEST_TOO_LONG) from None

    def _limit(self, chat_request: ChatRequest, thinking: int) -> int:
        """Azure counts all of it against the rate limit, and vLLM refuses more than the context has left."""
        wanted = self.settings.reply_tokens or chat_request.reply_tokens + thinking
        return min(wanted, max(self.context - tokens_of(chat_request), SHORTEST_REPLY))

    def _metered(self, chat_request: ChatRequest, limit: int, on_text: OnText | None) -> Completion:
        estimated = tokens_of(chat_request)
        request = object()

        async def exchange(allowed: int) -> Completion:
            self._unanswered[request] = Usage(1, estimated, 0)
            try:
                return await self._exchange(chat_request, allowed, on_text)
            except Exception:  # a refusal costs nothing; a request cancelled or out of time may be billed
                self._unanswered.pop(request, None)
                raise

        with self._meter.reserve(estimated, limit) as allowed:
            if self._budget:
                self._budget.take(estimated)
            try:
                reply = call(self.settings, lambda: exchange(allowed), self.stop, may_send=self._may_send)
            except ModelError:
                self._count(self._unanswered.pop(request, Usage()), estimated)
                raise
            del self._unanswered[request]
            written = reply.text + "".join(made.arguments for made in reply.calls)
            self._count(reply.usage or Usage(1, estimated, estimate_tokens(written)), estimated)
        self.abilities.thinks |= reply.thought
        if reply.ending == "cut" and allowed < limit:
            raise CapReachedError(estimated + limit)
        return reply

    def _count(self, usage: Usage, estimated: int) -> None:
        self._meter.count(usage, estimated)
        if self._budget:
            self._budget.settle(usage.tokens - estimated)

    async def _exchange(self, chat_request: ChatRequest, limit: int, on_text: OnText | None) -> Completion:
        from openai import AsyncStream

        dialect = self.dialect
        lacks = self.abilities.lacks
        body = dialect.body(chat_request, limit, on_text is not None and "streaming" not in lacks, lacks)
        events: AsyncStream[Json] = await client_for(self.settings).post(
            dialect.path,
            body={"model": self.settings.model, **body},
            cast_to=object,
            stream=True,
            stream_cls=AsyncStream[Json],
        )
        async with events:
            # A server that cannot stream may send the whole reply all the same.
            if "event-stream" not in events.response.headers.get("content-type", ""):
                await events.response.aread()
                return dialect.read(events.response.json())
            return replace(dialect.read(await dialect.gather(aiter(events), on_text or _ignore)), streamed=True)

    def _key(self, prompt: Prompt, schema: type[SavedReply]) -> str:
        asked = (prompt.key,) if prompt.key else (prompt.system, prompt.user)
        return digest(self.settings.model, *asked, schema.saved_as, length=KEY_LENGTH)


def request_for(prompt: Prompt, schema: type[BaseModel]) -> ChatRequest:
    messages = [said("system", f"{prompt.system}\n{form_in_words(schema)}"), said("user", prompt.user)]
    shape = {"name": schema.__name__, "strict": True, "schema": strict_schema(schema)}
    return ChatRequest(messages, prompt.reply_tokens, schema=shape)


def said(role: str, content: str) -> Json:
    return {"role": role, "content": content}


def tokens_of(chat_request: ChatRequest) -> int:
    """Of all that is sent, tools and schema included. Encrypted reasoning is long, but is not billed by its length."""
    parts = [
        message["content"] if message.keys() == {"role", "content"} else compact(message)
        for message in chat_request.messages
        if "encrypted_content" not in message
    ]
    return estimate_tokens("".join(map(str, parts)) + compact([*chat_request.tools, chat_request.schema]))


def _spent_on_thinking(reply: Completion, limit: int) -> bool:
    """Whether thoughts took the room. Some servers show none, and only the count gives them away."""
    if reply.ending != "cut" or (reply.usage and reply.usage.output_tokens < limit * NEARLY_AT_LIMIT):
        return False  # it was not our limit that cut it
    return reply.thought or (reply.usage is not None and estimate_tokens(reply.text) < limit / SHOWN_ONE_IN)


def _ignore(text: str) -> None:
    pass
