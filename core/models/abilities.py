"""What a model can do. A connection test finds it out and saves it; requests add what they meet along the way."""

from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import TypeAdapter, ValidationError

from ..base.digests import digest
from ..base.errors import StoreError
from ..base.settings import Settings
from ..base.shared_files import SharedFiles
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


FOLDER = "abilities"
SAVED = TypeAdapter(Abilities)


class KnownAbilities:
    """One object for each model, so that no two questions have to learn the same."""

    def __init__(self, files: SharedFiles) -> None:
        self._files = files
        self._known: dict[tuple[str, bytes], Abilities] = {}  # by the file's name and what it holds

    def of(self, settings: Settings) -> Abilities:
        name = _file_name(settings)
        saved = b""
        with suppress(StoreError):
            saved = self._files.read(FOLDER, name) or b""
        return self._known.get((name, saved)) or self._known.setdefault((name, saved), _parsed(saved))

    def save(self, settings: Settings, found: Abilities) -> None:
        saved = SAVED.dump_json(found)
        self._files.write(FOLDER, _file_name(settings), saved)
        self._known[_file_name(settings), saved] = found


def _file_name(settings: Settings) -> str:
    return f"{digest(settings.server, settings.model)}.json"


def _parsed(saved: bytes) -> Abilities:
    with suppress(ValidationError):  # it can all be learnt again
        return SAVED.validate_json(saved)
    return Abilities()
