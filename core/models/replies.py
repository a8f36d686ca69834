"""Reading a model's reply as the JSON that was asked for."""

import json
import re
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ..base.errors import ModelError

Reply = TypeVar("Reply", bound=BaseModel)
# Thinking that never ended, a tool call written as text, or JSON where words should be.
MACHINERY = re.compile(
    r"</?(?:think|thinking|tool_call|function|invoke)\b|<\|\w+\|>|\[TOOL_CALLS\]|\{\s*\"\w+\"\s*:"
    r"|\b(?:search|find|read|outline|entities|walk|calculate|scan|summaries|cypher)\((?:\w+ ?=|[\"'{])|^Action:",
    re.M,
)


class UnreadableReplyError(ModelError):
    def __init__(self, text: str) -> None:
        super().__init__("The model's reply was not in the form asked for.")
        self.text = text


def parse_reply(text: str, schema: type[Reply]) -> Reply:
    """Reads the JSON object in a reply, past any thinking, code fence or chatter."""
    import json_repair

    text = re.split("</think(?:ing)?>", text)[-1].strip().encode("utf-8", "replace").decode()
    # What stands in unfinished thinking is a draft, and an object that never closes was cut off.
    if not re.search("<think", text) and text.count("{") and text.rfind("}") > text.rfind("{"):
        with suppress(ValueError, RecursionError):
            found = json_repair.loads(text[text.index("{") :])
            for value in found if isinstance(found, list) else [found]:
                with suppress(ValidationError):
                    return schema.model_validate_json(_encoded(value))
    raise UnreadableReplyError(text)


def _encoded(value: object) -> bytes:
    """A lone surrogate, which JSON can spell, would fail wherever the text is stored."""
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "replace")
