"""The chat model. One Chat serves one task: it counts what that task used, and stops when the task is stopped."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from ..base.answer import Usage
from ..base.digests import digest
from ..base.errors import ModelError
from ..base.settings import Service, Settings
from .abilities import Abilities
from .chat_request import CacheUse, ChatRequest, Completion, said
from .model_errors import (
    CUT_OFF,
    FILTERED,
    REQUEST_TOO_LONG,
    Feature,
    SmallerContextError,
    TooLongError,
    UnsupportedError,
)
from .ollama_host import CONTEXT as OLLAMA_CONTEXT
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
SMALL_MODEL = 3.5  # billions of parameters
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
        self._cache_use = CacheUse()
        self._counting = threading.Lock()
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
        return self.price_of(self.usage)

    def price_of(self, usage: Usage) -> float | None:
        """Of this task's usage, perhaps with requests that are still under way."""
        return (
            price(self.settings, usage.input_tokens, usage.output_tokens, self._cache_use) if usage.requests else None
        )

    def seconds_for(self, input_tokens: int, output_tokens: int) -> float | None:
        """None unless the model's speed has been measured."""
        speed = self.abilities.speed
        return speed.seconds(input_tokens, output_tokens) if speed else None

    @property
    def service(self) -> Service:
        service = "ollama" if self.abilities.is_ollama else self.settings.service
        return "compatible" if service == "ollama" and "native API" in self.abilities.lacks else service

    @property
    def context(self) -> int:
        given = self.settings.context_tokens
        if self.service == "ollama":  # which loads the model with whatever we ask for, up to the model's most
            return min(given or OLLAMA_CONTEXT, self.abilities.most_context or given or OLLAMA_CONTEXT)
        return min(filter(None, (given, self.abilities.context)), default=self.settings.assumed_context)

    @property
    def has_few_parameters(self) -> bool:
        return self.abilities.billions is not None and self.abilities.billions <= SMALL_MODEL

    @property
    def is_small(self) -> bool:
        """Too small for tools, their instructions and anything that they return."""
        return self.context <= SMALL_CONTEXT or self.has_few_parameters

    @property
    def uses_responses(self) -> bool:
        lacks = self.abilities.lacks
        wanted = (self.service in ("openai", "azure") or "chat completions" in lacks) and "responses" not in lacks
        return self.settings.api == "responses" or (self.settings.api == "auto" and wanted)

    def spare(self, reserved: int, context: int | None = None) -> int:
        """How many tokens fit in a request, beside so many of other matter."""
        context = context or self.context
        return context - min(context // REPLY_ONE_IN, LONGEST_REPLY) - reserved

    def room(self, like: str, reserved: int, context: int | None = None) -> int:
        """The same, in characters of such text."""
        return max(characters_in(self.spare(reserved, context), like), LEAST_ROOM)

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
        thinks = self.abilities.thinks or self.uses_responses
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
                context = self.context
                self.abilities.lacks.add(error.feature)
                self.abilities.is_ollama |= error.by_ollama  # it was not at its usual port
                if error.feature == "tools":
                    raise
                if self.context < context:
                    raise SmallerContextError(REQUEST_TOO_LONG) from None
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
        from .services.exchange import Bound, Sending, bound_for, exchange  # LangChain is slow to import

        estimated = tokens_of(chat_request)
        request = object()
        lacks = set(self.abilities.lacks)

        async def send(bound: Bound) -> Completion:
            self._unanswered[request] = Usage(1, estimated, 0)
            try:
                return await exchange(bound, chat_request, None if "streaming" in lacks else on_text)
            except Exception:  # a refusal costs nothing; a request cancelled or out of time may be billed
                self._unanswered.pop(request, None)
                raise

        with self._meter.reserve(estimated, limit) as allowed:
            sending = Sending(self.settings, chat_request, allowed, self.context, self.uses_responses, lacks)
            bound = bound_for(self.service, sending)
            if self._budget:
                self._budget.take(estimated)
            try:
                reply = call(self.settings, lambda: send(bound), self.stop, may_send=self._may_send, api=self._api)
            except ModelError:
                self._count(self._unanswered.pop(request, Usage()), estimated)
                raise
            del self._unanswered[request]
            written = reply.text + "".join(made.arguments for made in reply.calls)
            self._count(reply.usage or Usage(1, estimated, estimate_tokens(written)), estimated)
        with self._counting:
            self._cache_use += reply.cache
        self.abilities.thinks |= reply.thought
        self.abilities.speed = self.abilities.speed or reply.speed
        if reply.ending == "cut" and allowed < limit:
            raise CapReachedError(estimated + limit)
        return reply

    def _count(self, usage: Usage, estimated: int) -> None:
        self._meter.count(usage, estimated)
        if self._budget:
            self._budget.settle(usage.tokens - estimated)

    @property
    def _api(self) -> Feature | None:
        """The one in use, if we can do without it."""
        if self.service == "ollama":
            return "native API"
        return "responses" if self.uses_responses and self.settings.api == "auto" else None

    def _key(self, prompt: Prompt, schema: type[SavedReply]) -> str:
        asked = (prompt.key,) if prompt.key else (prompt.system, prompt.user)
        return digest(self.settings.model, *asked, schema.saved_as, length=KEY_LENGTH)


def request_for(prompt: Prompt, schema: type[BaseModel]) -> ChatRequest:
    messages = [said("system", f"{prompt.system}\n{form_in_words(schema)}"), said("user", prompt.user)]
    shape = {"name": schema.__name__, "strict": True, "schema": strict_schema(schema)}
    return ChatRequest(messages, prompt.reply_tokens, schema=shape)


def tokens_of(chat_request: ChatRequest) -> int:
    """Of all that is sent, tools and schema included. Encrypted reasoning is long, but is not billed by its length."""
    parts = [
        one.text + compact(list(map(vars, one.calls))) if isinstance(one, Completion) else one["content"]
        for one in chat_request.messages
    ]
    return estimate_tokens("".join(parts) + compact([*chat_request.tools, chat_request.schema]))


def _spent_on_thinking(reply: Completion, limit: int) -> bool:
    """Whether thoughts took the room. Some servers show none, and only the count gives them away."""
    if reply.ending != "cut" or (reply.usage and reply.usage.output_tokens < limit * NEARLY_AT_LIMIT):
        return False  # it was not our limit that cut it
    return reply.thought or (reply.usage is not None and estimate_tokens(reply.text) < limit / SHOWN_ONE_IN)
