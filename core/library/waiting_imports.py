"""Files that wait to be imported are kept beside the library, so that a restart does not lose them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ..base.errors import StoreError
from ..base.private_files import make_private_folder, write_private

FOLDER = "imports"


@dataclass(frozen=True)
class WaitingImport:
    key: str  # sorts by age
    name: str
    is_address: bool
    encoding: str
    via: str
    owner: str
    private: bool
    starts: int = 0  # how often it has been begun
    to: str = ""  # the book that it is added to
    separate: bool = False


WAITING = TypeAdapter(WaitingImport)


class WaitingImports:
    """Where the folder cannot be written, an import still goes ahead."""

    def __init__(self, home: Path) -> None:
        self._folder = home / FOLDER

    def keep(self, waiting: WaitingImport, data: bytes | None) -> None:
        try:
            make_private_folder(self._folder)
            (self._folder / waiting.key).write_bytes(data or b"")
            self._describe(waiting)
        except (OSError, StoreError):
            self.forget(waiting)

    def note_start(self, waiting: WaitingImport) -> None:
        with suppress(StoreError):
            self._describe(replace(waiting, starts=waiting.starts + 1))

    def forget(self, waiting: WaitingImport) -> None:
        for name in (f"{waiting.key}.json", waiting.key):
            with suppress(OSError):
                (self._folder / name).unlink()

    def all(self) -> Iterator[tuple[WaitingImport, bytes | None]]:
        """Oldest first, each with its file unless it is an address."""
        for file in sorted(self._folder.glob("*.json")):
            with suppress(OSError, ValidationError):  # another process has just finished it
                waiting = WAITING.validate_json(file.read_bytes())
                yield waiting, None if waiting.is_address else file.with_suffix("").read_bytes()

    def _describe(self, waiting: WaitingImport) -> None:
        write_private(self._folder / f"{waiting.key}.json", WAITING.dump_json(waiting).decode())
