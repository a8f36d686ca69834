"""The library as programs and commands open it, with every right. The pages go through a UserLibrary."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..base.errors import InputError
from ..base.user import LOCAL_USER, OPERATOR, User
from ..users.notes import Note
from .access import LibraryAccess, Source
from .assistant_tools import AssistantTools
from .job_recipes import recipes
from .jobs.job import Kind
from .jobs.server_jobs import Recipe
from .maintenance.operations import Maintenance
from .notebook import Notebook
from .reading_state import ReadingState
from .shared_state import SharedState
from .user_library import UserLibrary

if TYPE_CHECKING:
    from ..users.accounts import Accounts


class Library(LibraryAccess):
    """Settings are named in lower case, without `YOMITOKI_`. Those not given are the environment's, or as saved."""

    def __init__(self, home: Source | None = None, **settings: Any) -> None:
        super().__init__(SharedState(Path(home) if home else None, settings), OPERATOR)
        self.maintenance = Maintenance(self.shared, OPERATOR)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.shared.jobs.close()
        self.store.close()

    def guard(self, book: str) -> int | None:
        """The spoiler guard of whoever uses the app without sign-in. None if it is off."""
        reading = self._local_reading(book)
        return reading.guards().get(self.book(book).id)

    def set_guard(self, book: str, until: int | None) -> None:
        """None, or the book's length, lifts it."""
        self._local_reading(book).set_guard(self.book(book).id, until)

    def notes(self, book: str) -> list[Note]:
        """The highlights of whoever uses the app without sign-in, in the order of the book."""
        return list(Notebook(self).notes(self.view(book)).values())

    def add_note(self, book: str, start: int, end: int, note: str = "") -> None:
        Notebook(self).add(self.view(book), start, end, note)

    def export_notes(self, book: str, form: str = "md") -> str:
        return Notebook(self).export(self.view(book), form)

    def mcp(self) -> None:
        """Serves an assistant on standard input and output, under those same guards, until the input ends."""
        from .mcp_server import server_of  # the SDK is slow to import

        server_of(AssistantTools(LibraryAccess(self.shared, LOCAL_USER))).run()

    def _local_reading(self, book: str) -> ReadingState:
        if not LOCAL_USER.sees(self.book(book)):
            raise InputError("That book is somebody's private one. They set its guard in the app.")
        return self.for_local_user().reading

    @property
    def accounts(self) -> "Accounts":
        return self.shared.accounts

    def for_user(self, user: User) -> UserLibrary:
        self.shared.saved_settings.refresh()
        return UserLibrary(LibraryAccess(self.shared, user))

    def for_account(self, user_id: str) -> UserLibrary:
        return self.for_user(self.accounts.user(user_id))

    def for_local_user(self) -> UserLibrary:
        return self.for_user(LOCAL_USER)

    def serve(self, more_recipes: Mapping[Kind, Recipe] | None = None) -> None:
        """For the start of the app: joins its other processes, and takes up the work that a restart cut short."""
        self.shared.saved_settings.share()
        self.shared.jobs.serve({**recipes(self.shared), **(more_recipes or {})})
        self.for_user(OPERATOR).model_jobs.catch_up()
