"""What each refusal of a model server means, and what the user is told."""

import re
from http import HTTPStatus
from typing import Any, Literal

from ..base.errors import Message, ModelError, say
from ..base.settings import Settings

Feature = Literal[
    "tools", "schemas", "streaming", "chat completions", "responses", "native API", "max_tokens", "encrypted reasoning"
]
# How servers word the lack of each. The first that fits counts, since one message may name several.
LACKS: dict[Feature, str] = {
    "chat completions": r"v1/responses|responses api",
    "max_tokens": r"use .?max_completion_tokens",
    "encrypted reasoning": r"encrypted.content.*not supported",
    "streaming": r"\bstream(ing|_options)?\b",
    "schemas": r"response_format|json_schema|structured output|text\.format|output_config|response_(json_)?schema",
    "tools": r"tool|function.call",
}
LACKS_RESPONSES = r"responses.*(not (supported|enabled|available)|unsupported)|operation.?not.?supported"
BAD_CALL = "tool_use_failed|error parsing tool call"  # the model's slip, and no lack of the server's
NO_CREDIT = r"insufficient_quota|credit_balance_exhausted|credit balance is too low"
TOO_LONG = r"context.(length|size|window)|too many tokens|prompt is too long|input token count|max_model_len"
CONTEXT_TOLD = r"(?:maximum context length is|context size \(|context length of only|max_model_len=) ?(\d{4,})"
LONGEST_DETAIL = 200  # characters of the server's own message

# For an error inside a reply, which has no status of its own.
STATUS_OF_CODE = {
    "rate_limit_exceeded": HTTPStatus.TOO_MANY_REQUESTS,
    "rate_limit_error": HTTPStatus.TOO_MANY_REQUESTS,
    "overloaded_error": HTTPStatus.SERVICE_UNAVAILABLE,
    "server_error": HTTPStatus.INTERNAL_SERVER_ERROR,
}
KEY_STATUSES = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
LACKING_STATUSES = (
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.NOT_FOUND,
    HTTPStatus.UNPROCESSABLE_ENTITY,
    HTTPStatus.NOT_IMPLEMENTED,
)
PASSING_STATUSES = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT)  # and any error of the server's own

STOPPED = say("Stopped.")
FILTERED = say("The server's content filter blocked the text.")
CUT_OFF = say("The model's reply was cut off before its end.")
UNREADABLE = say("The model's reply was not in the form asked for.")
REQUEST_TOO_LONG = say("The request is too long for the model. Lower its context size in the settings.")
OF_ONE_REQUEST = (FILTERED, CUT_OFF, UNREADABLE, REQUEST_TOO_LONG)  # these say nothing of how the next will fare


class FatalModelError(ModelError):
    """No other request would fare better: a bad key, no credit, no such model, no server."""


class StoppedError(FatalModelError):
    def __init__(self) -> None:
        super().__init__(STOPPED)


class KeepsFailingError(FatalModelError):
    def __init__(self, count: int, reason: Message) -> None:
        super().__init__("Stopped, since {count} parts failed in a row: {reason}", count=count, reason=reason)


class PassingError(ModelError):
    """Worth trying again, after `seconds` if the server has said how long."""

    seconds: float | None = None


class TooLongError(ModelError):
    """The request or its reply did not fit."""

    context: int | None = None  # the model's true size, if the server has told it


class SmallerContextError(FatalModelError):
    """The context has turned out smaller than was planned for, so the work must be planned again."""


class UnsupportedError(ModelError):
    feature: Feature
    by_ollama: bool = False


class Refusal(Exception):
    """An error as the server sent it, in an HTTP status or inside a reply that began well."""

    def __init__(self, error: object, status: int = 0, retry_after: str = "") -> None:
        error = error[0] if isinstance(error, list) and error else error  # as Gemini wraps it
        fields: dict[str, Any] = error if isinstance(error, dict) else {"message": error}
        fields = fields["error"] if isinstance(fields.get("error"), dict) else fields
        code = str(fields.get("code") or fields.get("type") or "")
        self.status = status or _status_of(code)
        self.detail = str(fields.get("message") or fields.get("error") or "")
        self.words = f"{code} {fields.get('type') or ''} {self.detail}".lower()
        delay = re.search(r"retryDelay\W+([\d.]+)s", str(fields.get("details")))  # Gemini's, which sends no header
        wait = retry_after or (delay[1] if delay else "")
        self.seconds = float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else None


def _status_of(code: str) -> int:
    if re.fullmatch(r"[45]\d\d", code):
        return int(code)
    return STATUS_OF_CODE.get(code, HTTPStatus.BAD_REQUEST).value


def explain(refusal: Refusal, settings: Settings, model: str, api: Feature | None = None) -> ModelError:
    """`api` is the one that was asked, if there is another to fall back on."""
    failure = _explained(refusal, settings, model, api)
    if isinstance(failure, PassingError):
        failure.seconds = refusal.seconds
    return failure


def _lacking(feature: Feature, detail: str) -> UnsupportedError:
    unsupported = UnsupportedError("The server lacks a feature: {detail}", detail=detail)
    unsupported.feature = feature
    unsupported.by_ollama = "ollama" in detail.lower()
    return unsupported


def _explained(refusal: Refusal, settings: Settings, model: str, api: Feature | None) -> ModelError:
    status = refusal.status
    words = refusal.words
    key = settings.key
    detail = (refusal.detail.replace(key, "…") if key else refusal.detail)[:LONGEST_DETAIL]

    def with_reason(ours: Message) -> Message:
        return say("{ours} It says: {detail}", ours=ours, detail=detail) if detail.strip() else ours

    if status == HTTPStatus.PAYMENT_REQUIRED or re.search(NO_CREDIT, words):
        return FatalModelError(with_reason(say("The account has no credit or quota left. Check its billing.")))
    if "deploymentnotfound" in words:
        return FatalModelError(
            "Azure has no deployment called {model}. Give your deployment's name as the model.", model=model
        )
    if re.search("content_filter|content management|was flagged", words):
        return ModelError(FILTERED)
    if status in KEY_STATUSES and not key:
        return FatalModelError(with_reason(say("The server wants a key, and none is set for this address.")))
    if status == HTTPStatus.UNAUTHORIZED or re.search("api.key.(not.|in)valid|valid api key", words):
        return FatalModelError(with_reason(say("The server refused the key.")))
    if status == HTTPStatus.FORBIDDEN:
        return FatalModelError(with_reason(say("The server refused the request.")))
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return PassingError(with_reason(say("The server is limiting requests. Try again in a while.")))
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE or re.search(TOO_LONG, words):
        too_long = TooLongError(REQUEST_TOO_LONG)
        too_long.context = int(told[1]) if (told := re.search(CONTEXT_TOLD, words)) else None
        return too_long
    if re.search("model_not_found|model.*(not found|not exist)|not a valid model|not_found_error model", words):
        return FatalModelError(with_reason(say("The server has no model called {model}.", model=model)))
    if re.search(BAD_CALL, words):
        return PassingError(with_reason(say("The model made a faulty tool call.")))
    if api == "responses" and status in LACKING_STATUSES and re.search(LACKS_RESPONSES, words):
        return _lacking(api, detail)
    for feature, wording in LACKS.items():
        if status in LACKING_STATUSES and re.search(wording, words):
            return _lacking(feature, detail)
    if status == HTTPStatus.NOT_FOUND:
        if api:
            return _lacking(api, detail)
        return FatalModelError(with_reason(say("The server has no such API or model. Most addresses end in /v1.")))
    failed = say("The server answered with error {status}: {detail}", status=status, detail=detail)
    may_pass = status in PASSING_STATUSES or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return PassingError(failed) if may_pass else ModelError(failed)
