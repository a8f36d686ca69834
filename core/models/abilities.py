"""What a model can do. A connection test finds it out and saves it; requests add what they meet along the way."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ..base.digests import digest
from ..base.private_files import write_private
from ..base.settings import Settings
from .chat_request import Speed
from .model_errors import Feature


@dataclass
class Abilities:
    lacks: set[Feature] = field(default_factory=set)
    thinks: bool = False
    context: int | None = None  # in tokens, where the server tells
    tested: bool = False
    is_ollama: bool = False  # whatever its address
    most_context: int | None = None  # that Ollama can load the model with
    billions: float | None = None  # of parameters, where the server tells
    speed: Speed | None = None


SAVED = TypeAdapter(Abilities)


class KnownAbilities:
    """One object for each model, so that no two questions have to learn the same."""

    def __init__(self) -> None:
        self._by_file: dict[Path, Abilities] = {}

    def of(self, settings: Settings) -> Abilities:
        file = _file(settings)
        return self._by_file.get(file) or self._by_file.setdefault(file, _saved_in(file))

    def save(self, settings: Settings, found: Abilities) -> None:
        write_private(_file(settings), SAVED.dump_json(found).decode())
        self._by_file[_file(settings)] = found


def _file(settings: Settings) -> Path:
    return settings.home / "abilities" / f"{digest(settings.server, settings.model)}.json"


def _saved_in(file: Path) -> Abilities:
    with suppress(OSError, ValidationError):  # it can all be learnt again
        return SAVED.validate_json(file.read_bytes())
    return Abilities()
