"""Where a repair keeps what it takes out of the library."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

from ...base.digests import digest
from ...base.errors import StoreError
from ...base.escaping import safe_file_name
from ...base.private_files import make_private_folder
from ...books.salvaging import file_name_of
from ...formats import file_name
from ...store import codec
from ...store.book_snapshots import BookSnapshot
from ...store.damage import Damage

FOLDER = "set-aside"
SUFFIX_LENGTH = 6  # which tells two names apart that are cut alike


class SetAside:
    """A folder that is made when it is first needed, and that only its owner can read."""

    def __init__(self, home: Path) -> None:
        self._parent = home.expanduser() / FOLDER
        self.folder: Path | None = None

    def path(self, name: str) -> Path:
        with self._explained():
            if self.folder is None:
                make_private_folder(self._parent)
                self.folder = Path(mkdtemp(prefix=time.strftime("%Y-%m-%d-"), dir=self._parent))
        return self.folder / name

    def keep(self, damage: Damage) -> None:
        name = safe_file_name(f"{damage.holder} {damage.kind} {damage.name}")
        self._write(f"{name} {digest(repr(damage), length=SUFFIX_LENGTH)}", damage.remains)

    def keep_book(self, snapshot: BookSnapshot) -> None:
        source = file_name(file_name_of(snapshot))
        name = f"{safe_file_name(source.stem)}.{safe_file_name(source.suffix[1:] or 'txt')}"
        self._write(f"{snapshot.id} {name}", snapshot.parts.get("original", b""))
        for key, batch in snapshot.facts.items():
            self.keep(Damage(snapshot.id, "facts", key, codec.dump_facts(batch)))

    def _write(self, name: str, data: bytes) -> None:
        if data:
            with self._explained():
                self.path(name).write_bytes(data)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = error.strerror or ""
            raise StoreError("{path} cannot be written: {reason}", path=str(self._parent), reason=reason) from None
