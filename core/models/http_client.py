"""The HTTP client for a model server. What the environment holds for other servers does not reach it."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from ..base.settings import Settings

if TYPE_CHECKING:
    from httpx2 import Request
    from openai import AsyncOpenAI

KEPT_CLIENTS = 8
OPENAI_HOST = "api.openai.com"
ANTHROPIC_HOST = "api.anthropic.com"
ANTHROPIC_HEADERS = ("x-api-key", "anthropic-version")
OWN_MARK = "x-stainless-raw-response"  # the library reads it back from its own request
PLAIN_HEADERS = (
    "host connection user-agent authorization accept accept-encoding content-type content-length transfer-encoding"
).split()


def client_for(settings: Settings) -> "AsyncOpenAI":
    # The placeholder stops the client from falling back on the environment's key.
    key = settings.key or "none"
    return _client(os.getpid(), settings.server, key, settings.is_local)


@lru_cache(KEPT_CLIENTS)
def _client(process: int, server: str, key: str, is_local: bool) -> "AsyncOpenAI":
    """Kept by process, since a forked one must not share its parent's connections."""
    import httpx2
    from openai import AsyncOpenAI, DefaultAsyncHttpxClient

    is_openai = urlsplit(server).hostname == OPENAI_HOST
    http = DefaultAsyncHttpxClient(
        transport=httpx2.AsyncHTTPTransport() if is_local else None,  # one of our own takes no proxy
        event_hooks={"request": [] if is_openai else [_drop_other_headers]},
    )
    # Named here, it outranks any in OPENAI_CUSTOM_HEADERS.
    authorization = {"Authorization": f"Bearer {key}"}
    return AsyncOpenAI(
        base_url=server, api_key=key, timeout=None, max_retries=0, http_client=http, default_headers=authorization
    )


async def _drop_other_headers(request: "Request") -> None:
    """The library adds OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS at any address."""
    allowed = (*PLAIN_HEADERS, OWN_MARK, *(ANTHROPIC_HEADERS if request.url.host == ANTHROPIC_HOST else ()))
    for name in [name for name in request.headers if name.lower() not in allowed]:
        del request.headers[name]
