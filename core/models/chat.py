"""The chat model, through LangChain. One Chat serves one task and counts what that task used."""

import json
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from pydantic import BaseModel, ValidationError

from ..base.settings import Settings
from ..base.types import Usage, digest
from .prompts import Prompt
from .replies import Reply, parse_reply
from .server import TooLongError, UnsupportedError, call, connection, filtered, is_openai
from .tokens import characters_in, estimate_tokens

if TYPE_CHECKING:
    from langchain.messages import AIMessage, AnyMessage
    from langchain.tools import BaseTool
    from langchain_openai import ChatOpenAI

LONGEST_REPLY = 16_000


class Cache(Protocol):
    def get(self, kind: str, key: str) -> str | None: ...

    def put(self, kind: str, key: str, value: str) -> None: ...


class Chat:
    def __init__(self, settings: Settings, cache: Cache) -> None:
        self.settings = settings
        self.usage = Usage()
        self._cache = cache
        self._lock = threading.Lock()
        self._takes_schemas = True

    def room(self, like: str, reserved: int) -> int:
        """How many characters of such text fit in a request, beside so many tokens of other matter."""
        return max(characters_in(self.settings.context - self._reply_tokens - reserved, like), 200)

    def ask(self, prompt: Prompt, schema: type[Reply], keep: bool = False) -> Reply:
        """A reply in the shape of the schema. With `keep` it is saved, and the same request is never sent again."""
        if keep and (saved := self.saved(prompt, schema)):
            return saved
        reply = parse_reply(self._text(prompt, schema), schema)
        if keep:
            self._cache.put("reply", self._key(prompt, schema), reply.model_dump_json())
        return reply

    def check(self) -> None:
        """The smallest request that proves the address, the key and the model's name."""
        from langchain.messages import HumanMessage

        with suppress(TooLongError):  # a talkative model has answered too
            self.converse([HumanMessage("Reply with OK.")])

    def saved(self, prompt: Prompt, schema: type[Reply]) -> Reply | None:
        text = self._cache.get("reply", self._key(prompt, schema))
        with suppress(ValidationError):  # a damaged one is asked for again
            return schema.model_validate_json(text or "")
        return None

    def converse(self, messages: Sequence["AnyMessage"], tools: Sequence["BaseTool"] = (), **body: Any) -> "AIMessage":
        # OpenAI refuses the older name of the limit, and Ollama ignores the newer.
        body["max_completion_tokens" if is_openai(self.settings) else "max_tokens"] = self._reply_tokens
        model = self._client.bind_tools(tools) if tools else self._client
        reply = call(self.settings, lambda: model.invoke(list(messages), extra_body=body))
        counted = reply.usage_metadata
        sent = counted["input_tokens"] if counted else sum(estimate_tokens(message.text) for message in messages)
        received = counted["output_tokens"] if counted else estimate_tokens(reply.text + str(reply.tool_calls or ""))
        with self._lock:
            self.usage += Usage(1, sent, received)
        ending = reply.response_metadata.get("finish_reason")
        if ending == "length":
            raise TooLongError("The model's reply was cut off before its end.")
        if ending == "content_filter" or reply.additional_kwargs.get("refusal"):
            raise filtered()
        return reply

    @property
    def _reply_tokens(self) -> int:
        return min(self.settings.context // 3, LONGEST_REPLY)

    @cached_property
    def _client(self) -> "ChatOpenAI":
        from langchain_openai import ChatOpenAI

        return ChatOpenAI(model=self.settings.model, use_responses_api=False, **connection(self.settings))

    def _key(self, prompt: Prompt, schema: type[BaseModel]) -> str:
        asked = (prompt.key,) if prompt.key else (prompt.system, prompt.user)
        return digest(self.settings.model, *asked, schema.__name__, length=32)

    def _text(self, prompt: Prompt, schema: type[BaseModel]) -> str:
        from langchain.messages import HumanMessage, SystemMessage

        shape = strict_schema(schema)
        if self._takes_schemas:
            # Sent raw: LangChain's structured output raises on replies that are merely fenced or prefixed.
            wanted = {"type": "json_schema", "json_schema": {"name": schema.__name__, "strict": True, "schema": shape}}
            try:
                return self.converse(
                    [SystemMessage(prompt.system), HumanMessage(prompt.user)], response_format=wanted
                ).text
            except UnsupportedError:
                self._takes_schemas = False
        system = f"{prompt.system}\nReply with JSON of this schema only: {json.dumps(shape)}"
        return self.converse([SystemMessage(system), HumanMessage(prompt.user)]).text


def strict_schema(schema: type[BaseModel]) -> dict[str, Any]:
    """Every field required, as OpenAI's strict mode demands, and no titles, which cost tokens and say nothing."""

    def tighten(node: Any) -> Any:
        if isinstance(node, list):
            return [tighten(item) for item in node]
        if not isinstance(node, dict):
            return node
        tight = {key: tighten(value) for key, value in node.items() if key not in ("title", "default", "properties")}
        if "properties" in node:
            tight.pop("description", None)
            fields = {name: tighten(field) for name, field in node["properties"].items()}
            tight |= {"properties": fields, "required": list(fields), "additionalProperties": False}
        return tight

    tightened: dict[str, Any] = tighten(schema.model_json_schema())
    return tightened
