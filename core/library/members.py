"""The people of a shared library, as one of them sees them."""

from dataclasses import dataclass

from ..base.errors import InputError
from ..base.user import User
from ..books.removing import remove_book
from .jobs.job import Job
from .shared_state import SharedState


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    spent: int  # tokens, today
    limit: int | None
    own_limit: int | None  # which stands in place of the usual one
    jobs: list[Job]  # that are under way, and can be stopped
    is_admin: bool
    is_newcomer: bool  # who shares one allowance with the other newcomers
    is_removed: bool


class Members:
    def __init__(self, shared: SharedState, user: User) -> None:
        self._shared = shared
        self._user = user

    def is_open_to_join(self) -> bool:
        return self._shared.accounts.is_open_to_join()

    def change_own_password(self, old: str, new: str) -> str:
        """The token that keeps this browser signed in."""
        return self._shared.accounts.change_password(self._user.id, old, new)

    def name_of(self, user_id: str) -> str:
        return self._shared.accounts.name_of(user_id)

    def me(self) -> Member:
        return self._member(self._user.id, self.name_of(self._user.id))

    def all(self) -> list[Member]:
        self._user.check_is_admin()
        return [self._member(user_id, name) for user_id, name in self._shared.accounts.everyone().items()]

    def allow(self, user_id: str, tokens: int | None) -> None:
        self._user.check_is_admin()
        self._shared.allowance_of(user_id).set_limit(tokens)

    def confirm(self, user_id: str) -> None:
        """Gives a newcomer an allowance of their own."""
        self._user.check_is_admin()
        self._shared.allowance_of(user_id).make_own()

    def open_to_join(self, is_open: bool) -> None:
        self._user.check_is_admin()
        self._shared.accounts.open_to_join(is_open)

    def reset_password(self, user_id: str, password: str) -> None:
        self._check_may_manage(user_id)
        self._shared.accounts.reset_password(self.name_of(user_id), password)

    def readmit(self, user_id: str) -> None:
        self._check_may_manage(user_id)
        self._shared.accounts.readmit(user_id)

    def remove(self, user_id: str) -> None:
        """With their private books and all that only they could see."""
        self._check_may_manage(user_id)
        shared = self._shared
        jobs = [job for job in shared.jobs.all() if job.owner == user_id]
        for job in jobs:
            shared.jobs.cancel(job)
        shared.jobs.dismiss(jobs)
        shared.accounts.remove(user_id)
        for book in [entry.book for entry in shared.book_list.entries().values()]:
            if book.private and book.owner == user_id:
                remove_book(shared.store, book.id)

    def _check_may_manage(self, user_id: str) -> None:
        self._user.check_is_admin()
        if self._shared.accounts.user(user_id).is_admin:
            raise InputError("An administrator's account is changed only on the server.")

    def _member(self, user_id: str, name: str) -> Member:
        allowance = self._shared.allowance_of(user_id)
        jobs = [
            j for j in self._shared.jobs.all() if j.active and j.owner == user_id and j.kind in ("build", "evaluate")
        ]
        accounts = self._shared.accounts
        return Member(
            id=user_id,
            name=name,
            spent=allowance.spent(),
            limit=allowance.limit(),
            own_limit=allowance.own_limit(),
            jobs=jobs,
            is_admin=accounts.user(user_id).is_admin,
            is_newcomer=allowance.is_shared(),
            is_removed=accounts.is_removed(user_id),
        )
