"""Talking to an OpenAI-compatible server: what is retried, and what each failure is called."""

import re
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

from ..base.errors import ModelError
from ..base.settings import Settings

T = TypeVar("T")
ATTEMPTS = 5
FIRST_WAIT = 1.0
LONGEST_WAIT = 60.0


class FatalModelError(ModelError):
    """No other request would fare better: a bad key, no quota, no such model, no server."""


class TooLongError(ModelError):
    """The request or its reply did not fit."""


class UnsupportedError(ModelError):
    """The server refuses tools or JSON schemas."""


def connection(settings: Settings) -> dict[str, Any]:
    # The placeholder stops the client from falling back on the environment's key.
    key = settings.openai_api_key.get_secret_value() or "none"
    return {"base_url": settings.server, "api_key": key, "timeout": settings.timeout, "max_retries": 0}


def is_openai(settings: Settings) -> bool:
    return (urlsplit(settings.server).hostname or "").endswith(("api.openai.com", ".azure.com"))


def list_models(settings: Settings) -> list[str]:
    import openai

    with openai.OpenAI(**connection(settings.changed(timeout=min(settings.timeout, 10)))) as client:
        return call(settings, lambda: sorted(model.id for model in client.models.list()), attempts=1)


def call(settings: Settings, send: Callable[[], T], attempts: int = ATTEMPTS, model: str = "") -> T:
    """The client's own retries would also repeat a request that has run out of quota."""
    import openai
    from tenacity import RetryCallState, Retrying, wait_exponential, wait_random

    def explain(error: openai.APIStatusError) -> ModelError:
        return _explain(settings, error.status_code, f"{error.code} {_detail(error.body)}", model)

    def may_pass(state: RetryCallState) -> bool:
        error = state.outcome and state.outcome.exception()
        if isinstance(error, openai.APIStatusError):
            passing = error.status_code in (408, 409, 429) or error.status_code >= 500
            return passing and type(explain(error)) is ModelError and state.attempt_number < attempts
        unreachable = isinstance(error, openai.APIConnectionError) and not isinstance(error, openai.APITimeoutError)
        return unreachable and state.attempt_number < min(attempts, 2)

    def pause(state: RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        asked = error.response.headers.get("retry-after", "") if isinstance(error, openai.APIStatusError) else ""
        if re.fullmatch(r"\d+(\.\d+)?", asked):
            return min(float(asked), LONGEST_WAIT)
        return wait_exponential(FIRST_WAIT, LONGEST_WAIT)(state) + wait_random(0, FIRST_WAIT / 2)(state)

    try:
        return Retrying(retry=may_pass, wait=pause)(send)
    except openai.APITimeoutError:
        raise ModelError(
            "The model did not answer within {seconds} seconds.", seconds=f"{settings.timeout:g}"
        ) from None
    except openai.APIConnectionError:
        host = urlsplit(settings.server).netloc.rpartition("@")[2]
        raise FatalModelError("The server at {host} cannot be reached.", host=host) from None
    except openai.APIStatusError as error:
        raise explain(error) from None
    except (openai.OpenAIError, ValueError, TypeError, AttributeError, LookupError):
        raise ModelError("The server's reply is not that of an OpenAI-compatible API. Check its address.") from None


def _detail(body: object) -> str:
    return str(body.get("message", body) if isinstance(body, dict) else body)


def _explain(settings: Settings, status: int, detail: str, model: str) -> ModelError:
    lowered = detail.lower()
    if "insufficient_quota" in lowered or status == 402:
        return FatalModelError("The account's quota is used up. Check its billing.")
    if "model_not_found" in lowered or (status in (400, 404) and re.search("model.*(not found|not exist)", lowered)):
        return FatalModelError("The server has no model called {model}.", model=model or settings.model)
    if status in (401, 403):
        return FatalModelError("The server refused the key.")
    if status == 404:
        return FatalModelError("The server has no such API at this address. Most addresses end in /v1.")
    if status == 429:
        return ModelError("The server is limiting requests. Try again in a while.")
    if re.search("content_filter|content management", lowered):
        return filtered()
    if status == 413 or re.search("context.(length|size|window)|too many tokens", lowered):
        return TooLongError("The request is too long for the model. Lower its context size in the settings.")
    if key := settings.openai_api_key.get_secret_value():
        detail = detail.replace(key, "…")
    detail = detail.removeprefix("None ")[:200]
    if re.search("tool|function|response_format|json_schema", lowered):
        return UnsupportedError("The server lacks a feature: {detail}", detail=detail)
    return ModelError("The server answered with error {status}: {detail}", status=status, detail=detail)


def filtered() -> ModelError:
    return ModelError("The server's content filter blocked the text.")
