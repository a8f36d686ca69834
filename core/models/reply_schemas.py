"""Telling a model the form of its reply, in as few tokens as will do."""

import json
from typing import Any

from pydantic import BaseModel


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


def form_in_words(schema: type[BaseModel]) -> str:
    """It goes in every prompt, because some servers accept a schema and ignore it."""
    root = schema.model_json_schema()

    def example(node: dict[str, Any]) -> Any:
        if "$ref" in node:
            return example(root["$defs"][node["$ref"].rpartition("/")[2]])
        if "properties" in node:
            return {name: example(field) for name, field in node["properties"].items()}
        if "items" in node:
            return [example(node["items"])]
        return "|".join(node.get("enum", ())) or {"integer": 0, "boolean": False}.get(node.get("type", ""), "")

    return f"Reply with only this JSON: {compact(example(root))}"


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
