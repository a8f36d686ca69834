"""Talking to an OpenAI-compatible server: what is retried, and what each failure is called."""

import random
import re
import time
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

    attempt = 0
    while True:
        attempt += 1
        try:
            return send()
        except openai.APITimeoutError:
            raise ModelError(
                "The model did not answer within {seconds} seconds.", seconds=f"{settings.timeout:g}"
            ) from None
        except openai.APIConnectionError:
            if attempt >= min(attempts, 2):
                host = urlsplit(settings.server).netloc.rpartition("@")[2]
                raise FatalModelError("The server at {host} cannot be reached.", host=host) from None
        except openai.APIStatusError as error:
            passing = error.status_code in (408, 409, 429) or error.status_code >= 500
            failure = _explain(settings, error.status_code, f"{error.code} {_detail(error.body)}", model)
            if attempt >= attempts or not passing or type(failure) is not ModelError:
                raise failure from None
            asked = error.response.headers.get("retry-after", "")
            backoff = FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(0.75, 1.25)
            time.sleep(min(float(asked) if re.fullmatch(r"\d+(\.\d+)?", asked) else backoff, LONGEST_WAIT))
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
