"""What all users of one library share within a process. It knows nothing of who is acting."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..base.private_files import clear_abandoned_scratch
from ..base.saved_settings import GivenSettings, SavedSettings
from ..base.settings import Settings
from ..books.book_cache import BookCache
from ..books.catalog import BookList
from ..models.abilities import KnownAbilities
from ..store import open_store, shared_files
from ..users.allowance import Allowance
from .answer_pool import AnswerPool
from .jobs.server_jobs import ServerJobs

if TYPE_CHECKING:
    from ..users.accounts import Accounts


class SharedState:
    def __init__(self, home: Path | None, settings: Mapping[str, Any]) -> None:
        given = GivenSettings.of(home, settings)
        self.home = given.settings.home.expanduser()
        clear_abandoned_scratch(self.home)
        self.store = open_store(given.settings)
        files = shared_files(given.settings, self.store)
        self.saved_settings = SavedSettings(given, files)
        self.book_list = BookList(self.store)
        self.cache = BookCache(self.store)
        self.abilities = KnownAbilities(files)
        self.jobs = ServerJobs(files, self.store, self.home)
        self.answer_pool = AnswerPool()
        self.on_download: Callable[[str, int, int], None] = lambda model, done, total: None  # in megabytes

    @property
    def settings(self) -> Settings:
        return self.saved_settings.current

    @property
    def accounts(self) -> "Accounts":
        from ..users.accounts import Accounts  # a library without sign-in never needs argon2

        return Accounts(self.store, self.settings)

    def allowance_of(self, user_id: str) -> Allowance:
        return Allowance(self.store, user_id, self.settings.daily_tokens)
