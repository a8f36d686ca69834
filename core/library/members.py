"""The people of a shared library, as one of them sees them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .jobs import Job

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


class Members:
    def __init__(self, library: "Library") -> None:
        self._library, self._person = library, library.person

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

    def _member(self, person: str, name: str) -> Member:
        allowance = self._library.allowance_of(person)
        jobs = [
            j for j in self._library.jobs.all() if j.active and j.owner == person and j.kind in ("build", "evaluate")
        ]
        return Member(person, name, allowance.spent(), allowance.limit(), allowance.own_limit(), jobs)
