"""What the providers' clients raise, as the server's own refusal. Each client has its own classes."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from .model_errors import Refusal

UNREACHABLE = (
    "TransportError",
    "APIConnectionError",
    "ModelConnectionError",
    "ConnectionError",
    "ClientConnectorError",
)
BODIES = ("body", "details", "error")
STATUSES = range(400, 600)
CODE_IN_WORDS = re.compile(r"\(code: (\w+)\)$")  # as LangChain words an error that came inside a reply
BAD_GATEWAY = 502


def is_unreachable(error: BaseException) -> bool:
    return any(kind.__name__ in UNREACHABLE for cause in _causes(error) for kind in type(cause).__mro__)


def refusal_in(error: BaseException) -> Refusal | None:
    """None if the reply was nothing that the client could read."""
    for cause in reversed(list(_causes(error))):
        if isinstance(cause, Refusal):
            return cause
        code = getattr(cause, "status_code", None) or getattr(cause, "code", None)
        status = code if isinstance(code, int) and code in STATUSES else 0
        body = _parsed(next(filter(None, (getattr(cause, name, None) for name in BODIES)), None))
        if status or (isinstance(body, dict) and body.keys() & {"error", "message"}):
            headers = getattr(getattr(cause, "response", cause), "headers", None) or {}
            return Refusal(body or "", status, headers.get("retry-after", ""))
        if type(cause).__name__ == "ResponseError":  # Ollama's, in the middle of a stream
            return Refusal(body, BAD_GATEWAY)
    return _in_words(error)


def _in_words(error: BaseException) -> Refusal | None:
    told = error.args[0] if error.args else ""
    if type(error).__name__ == "IncompleteStreamError":
        return Refusal("The stream ended early.", BAD_GATEWAY)
    if isinstance(told, dict):
        return Refusal(told)
    if hasattr(told, "message"):  # a failed response of the Responses API
        return Refusal({"code": getattr(told, "code", ""), "message": told.message})
    if found := CODE_IN_WORDS.search(str(told)) or re.match(r"(\w+_\w+): ", str(told)):
        return Refusal({"code": found[1], "message": str(told)})
    return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _parsed(body: object) -> object:
    with suppress(ValueError, TypeError):
        return json.loads(body) if isinstance(body, str) else body
    return body
