"""What an Ollama server can tell of a model, which model suits this machine, and pulling one."""

import threading
from dataclasses import dataclass

from ..base.progress import Progress
from ..base.settings import Settings
from .chat_request import Json
from .request_runner import call, glance

CONTEXT = 16_384  # tokens that we ask for: room for the agent, in about 2 GB more memory
GIGABYTE = 1024**3
MEGABYTE = 1000**2
BILLION = 1e9
PULL_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Suggestion:
    model: str
    gigabytes: float  # to download
    least_memory: float  # gigabytes. A machine sold with 16 shows a little less.


SUGGESTIONS = (
    Suggestion("qwen3:30b", 19, 44),
    Suggestion("qwen3:14b", 9.3, 22),
    Suggestion("qwen3:8b", 5.2, 14),
    Suggestion("qwen3:4b", 2.5, 0),
)


@dataclass(frozen=True)
class Details:
    context: int | None  # the most that it can take
    billions: float | None  # of parameters


def native_address(settings: Settings) -> str:
    return settings.server.removesuffix("/v1")


def client_options(key: str) -> Json:
    """No proxy, and not the environment's key for Ollama's cloud."""
    return {"trust_env": False, "headers": {"authorization": f"Bearer {key or 'none'}"}}


def suggestion() -> Suggestion:
    import psutil

    return next(one for one in SUGGESTIONS if psutil.virtual_memory().total >= one.least_memory * GIGABYTE)


def details_of(settings: Settings) -> Details:
    """It raises ModelError if the server is no Ollama."""
    from ollama import AsyncClient

    async def show() -> Details:
        shown = await AsyncClient(native_address(settings), **client_options(settings.key)).show(settings.model)
        facts = dict(shown.modelinfo or {})
        parameters = facts.get("general.parameter_count")
        return Details(
            context=facts.get(f"{facts['general.architecture']}.context_length"),
            billions=parameters and parameters / BILLION,
        )

    return glance(settings, show)


def pull(settings: Settings, progress: Progress, stop: threading.Event) -> None:
    """`progress` is in megabytes. Ollama goes on from where an earlier pull stopped."""
    from ollama import AsyncClient

    async def fetch() -> None:
        client = AsyncClient(native_address(settings), **client_options(settings.key))
        layers: dict[str | None, tuple[int, int]] = {}
        async for step in await client.pull(settings.model, stream=True):
            if step.total:
                layers[step.digest] = (step.completed or 0, step.total)
                progress(*(sum(sizes) // MEGABYTE for sizes in zip(*layers.values(), strict=True)))

    call(settings.changed(timeout=PULL_SECONDS, concurrency=settings.workers + 1), fetch, stop)
