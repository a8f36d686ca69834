"""Reading a model's reply as the JSON that was asked for. Its form is forgiven, its substance never guessed."""

import json
import re
from contextlib import suppress
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from ..base.errors import ModelError
from .model_errors import UNREADABLE

Reply = TypeVar("Reply", bound=BaseModel)
# Thinking that never ended, a tool call written as text, or JSON where words should be.
MACHINERY = re.compile(
    r"</?(?:think|thinking|tool_call|function|invoke)\b|<\|\w+\|>|\[TOOL_CALLS\]|\{\s*\"\w+\"\s*:"
    r"|\b(?:search|find|read|family|speech|outline|entities|walk|calculate|scan|summaries|cypher)"
    r"\((?:\w+ ?=|[\"'{])|^Action:",
    re.M,
)
FEWEST_SOUND = 0.5  # of a list's entries, for the others to be dropped
# What models call our fields.
SYNONYMS = {
    "entities": ("characters", "nodes"),
    "relations": ("relationships", "edges"),
    "source": ("from", "subject"),
    "target": ("to", "object"),
    "type": ("relation", "relationship", "kind"),
    "quote": ("evidence", "quotes"),
    "quotes": ("quote", "evidence", "citations"),
    "aliases": ("alias",),
}


class UnreadableReplyError(ModelError):
    def __init__(self, text: str) -> None:
        super().__init__(UNREADABLE)
        self.text = text


def parse_reply(text: str, schema: type[Reply]) -> Reply:
    """Reads the JSON object in a reply, past any thinking, code fence or chatter."""
    import json_repair

    text = without_thoughts(text).strip()
    # What stands in unfinished thinking is a draft, and an object that never closes was cut off.
    if "<think" not in text and text.count("{") and text.rfind("}") > text.rfind("{"):
        with suppress(ValueError, RecursionError):
            found = json_repair.loads(text[text.index("{") :])
            for value in found if isinstance(found, list) else [found]:
                with suppress(ValueError):
                    fields = _conformed(_unwrapped(value, schema), schema, outermost=True)
                    return schema.model_validate_json(_encoded(fields))
    raise UnreadableReplyError(text)


def parse_arguments(text: str) -> dict[str, Any] | None:
    """Of a tool call. A null stands for an argument that was left out."""
    import json_repair

    with suppress(ValueError, RecursionError):
        if isinstance(given := json_repair.loads(text), dict):
            return {name: value for name, value in json.loads(_encoded(given)).items() if value is not None}
    return None


def without_thoughts(text: str) -> str:
    """A lone surrogate, which JSON can spell, would fail wherever the text is stored."""
    return re.split("</think(?:ing)?>", text)[-1].encode("utf-8", "replace").decode()


def field_so_far(text: str, name: str) -> str:
    """Of a reply that is still being written."""
    text = without_thoughts(text)
    begun = re.search(rf'"{name}"\s*:\s*"((?:[^"\\]|\\u\w{{4}}|\\[^u])*)', text, re.I)
    if begun and "<think" not in text:
        with suppress(ValueError):
            return without_thoughts(json.loads(f'"{begun[1]}"', strict=False))
    return ""


def _unwrapped(value: Any, schema: type[BaseModel]) -> Any:
    """{"result": {...}} is the object inside it."""
    if isinstance(value, dict) and len(value) == 1:
        ((name, inner),) = value.items()
        if isinstance(inner, dict) and not any(name.lower() in _names(field) for field in schema.model_fields):
            return inner
    return value


def _names(field: str) -> tuple[str, ...]:
    return (field, *SYNONYMS.get(field, ()))


def _conformed(value: Any, kind: Any, outermost: bool = False) -> Any:
    if isinstance(kind, type) and issubclass(kind, BaseModel) and isinstance(value, dict):
        return _object(value, kind, outermost)
    if get_origin(kind) is list:
        return _items(value, get_args(kind)[0])
    if get_origin(kind) is Literal and isinstance(value, str):
        return re.sub(r"[\s-]+", "_", value.strip(" .").lower())
    if kind is str and not isinstance(value, str):
        if isinstance(value, dict):
            return value.get("text") or value.get("quote") or value
        if isinstance(value, list):
            return ", ".join(map(str, value))
        return "" if value is None else str(value)
    return value


def _object(value: dict[str, Any], schema: type[BaseModel], outermost: bool) -> dict[str, Any]:
    given = {name.strip().lower(): part for name, part in value.items()}
    fields = {}
    for field, about in schema.model_fields.items():
        if name := next((name for name in _names(field) if name in given), None):
            part = given.pop(name)
            if part is not None or (outermost and about.is_required()):
                fields[field] = _conformed(part, about.annotation)
    # A list is empty while something stands under a name that we do not know: we have misread it.
    lacking = any(get_origin(f.annotation) is list and name not in fields for name, f in schema.model_fields.items())
    unread = any(part and (isinstance(part, list | dict) or not fields) for part in given.values())
    if outermost and unread and (lacking or not any(fields.values())):
        raise ValueError("unknown fields")
    return fields


def _items(value: Any, kind: Any) -> Any:
    if isinstance(value, dict):
        return value  # for the schema's own validator
    given = value if isinstance(value, list) else [value]
    items = [_conformed(item, kind) for item in given if item is not None]
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        # One broken entry does not spoil the rest. If most are, it is we who cannot read them.
        sound = [item for item in items if _is_valid(item, kind)]
        return sound if len(sound) >= len(items) * FEWEST_SOUND else items
    return [item for item in items if item != ""]


def _is_valid(item: Any, schema: type[BaseModel]) -> bool:
    try:
        schema.model_validate(item)
    except ValidationError:
        return False
    return True


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "replace")
