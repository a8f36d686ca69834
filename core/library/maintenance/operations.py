"""What an administrator does to the library as a whole, private books included."""

from pathlib import Path

from ...base.progress import Progress, no_progress
from ...base.user import OPERATOR, User
from ...books.catalog import Catalog
from ...books.loader import BookLoader
from ...store.protocols import Store
from ..shared_state import SharedState
from . import backups, check_and_repair
from .backups import CopyReport
from .check_and_repair import CheckReport


class Maintenance:
    def __init__(self, shared: SharedState, user: User) -> None:
        user.check_is_admin()
        self._store = shared.store
        self._home = shared.home
        self._loader = BookLoader(Catalog(shared.book_list, OPERATOR), shared.cache)

    def back_up(self, file: Path, progress: Progress = no_progress) -> CopyReport:
        return backups.back_up(self._store, file, progress)

    def restore(self, file: Path, progress: Progress = no_progress, name: str = "") -> CopyReport:
        return self._mirrored(backups.restore(file, self._store, self._home, progress, name))

    def copy_from(self, source: Store, progress: Progress = no_progress) -> CopyReport:
        return self._mirrored(backups.copy_library(source, self._store, progress))

    def check(self, progress: Progress = no_progress) -> CheckReport:
        return check_and_repair.check(self._store, progress)

    def repair(self, progress: Progress = no_progress) -> CheckReport:
        return check_and_repair.repair(self._loader, self._home, progress)

    def _mirrored(self, copied: CopyReport) -> CopyReport:
        for book in self._loader.catalog.entries():
            self._loader.mirror(book)
        return copied
