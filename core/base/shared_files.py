"""What the app's processes share beside the library: settings, jobs, and the files that wait to be imported.

No backup or copy holds any of it.
"""

from contextlib import suppress
from pathlib import Path
from typing import Protocol

from .errors import StoreError
from .private_files import DRAFT_PREFIX, write_private


class SharedFiles(Protocol):
    def read(self, folder: str, name: str) -> bytes | None: ...

    def read_all(self, folder: str) -> dict[str, bytes]: ...

    def write(self, folder: str, name: str, data: bytes) -> None: ...

    def delete(self, folder: str, name: str) -> None: ...


class HomeFiles:
    """On one machine, in YOMITOKI_HOME."""

    def __init__(self, home: Path) -> None:
        self.home = home

    def read(self, folder: str, name: str) -> bytes | None:
        file = self.home / folder / name
        try:
            return file.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise StoreError("{file} cannot be read: {reason}", file=str(file), reason=str(error.strerror)) from None

    def read_all(self, folder: str) -> dict[str, bytes]:
        names = [file.name for file in (self.home / folder).glob("*") if not file.name.startswith(DRAFT_PREFIX)]
        return {name: data for name in names if (data := self.read(folder, name)) is not None}

    def write(self, folder: str, name: str, data: bytes) -> None:
        write_private(self.home / folder / name, data)

    def delete(self, folder: str, name: str) -> None:
        with suppress(OSError):
            (self.home / folder / name).unlink()
