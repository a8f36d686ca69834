"""The people of a shared library, as one of them sees them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..base.errors import InputError
from ..books.removing import remove_book
from .jobs import Job
from .waiting_imports import WaitingImports

if TYPE_CHECKING:
    from .api import Library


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
    def __init__(self, library: "Library") -> None:
        self._library = library
        self._person = library.person

    def name_of(self, person: str) -> str:
        return self._library.accounts.name_of(person)

    def me(self) -> Member:
        return self._member(self._person.id, self.name_of(self._person.id))

    def all(self) -> list[Member]:
        self._person.check_is_admin()
        return [self._member(person, name) for person, name in self._library.accounts.everyone().items()]

    def allow(self, person: str, tokens: int | None) -> None:
        self._person.check_is_admin()
        self._library.allowance_of(person).set_limit(tokens)

    def confirm(self, person: str) -> None:
        """Gives a newcomer an allowance of their own."""
        self._person.check_is_admin()
        self._library.allowance_of(person).make_own()

    def open_to_join(self, is_open: bool) -> None:
        self._person.check_is_admin()
        self._library.accounts.open_to_join(is_open)

    def reset_password(self, person: str, password: str) -> None:
        self._check_may_manage(person)
        self._library.accounts.reset_password(self.name_of(person), password)

    def readmit(self, person: str) -> None:
        self._check_may_manage(person)
        self._library.accounts.readmit(person)

    def remove(self, person: str) -> None:
        """With their private books and all that only they could see."""
        self._check_may_manage(person)
        library = self._library.whole
        for job in library.jobs.all():
            if job.owner == person:
                library.jobs.cancel(job)
        library.accounts.remove(person)
        imports = WaitingImports(library.home)
        for waiting, _ in imports.all():
            if waiting.owner == person:
                imports.forget(waiting)
        for book in library.books():
            if book.private and book.owner == person:
                remove_book(library.store, book.id)

    def _check_may_manage(self, person: str) -> None:
        self._person.check_is_admin()
        if self._library.accounts.person(person).is_admin:
            raise InputError("An administrator's account is changed only on the server.")

    def _member(self, person: str, name: str) -> Member:
        allowance = self._library.allowance_of(person)
        jobs = [
            j for j in self._library.jobs.all() if j.active and j.owner == person and j.kind in ("build", "evaluate")
        ]
        accounts = self._library.accounts
        return Member(
            id=person,
            name=name,
            spent=allowance.spent(),
            limit=allowance.limit(),
            own_limit=allowance.own_limit(),
            jobs=jobs,
            is_admin=accounts.person(person).is_admin,
            is_newcomer=allowance.is_shared(),
            is_removed=accounts.is_removed(person),
        )
