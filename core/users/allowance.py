"""How many tokens of the chat model one person may use in a day."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from pydantic import Field, TypeAdapter

from ..base.errors import StoreError
from ..models.model_errors import FatalModelError
from ..store.protocols import RecordStore
from .records import Records


@dataclass(frozen=True)
class Spent:
    day: date
    tokens: int


LIMIT = TypeAdapter[int](Annotated[int, Field(ge=0, strict=True)])
SPENT = TypeAdapter(Spent)
NEWCOMER = "newcomer"  # the kind of record that marks one, and the name under which they all spend


class Allowance:
    """Anyone with the library's password can join again under a new name, so newcomers share one allowance."""

    def __init__(self, store: RecordStore, user_id: str, usual: int | None) -> None:
        self._store = store
        self._user_id = user_id
        self._usual = usual
        self._limits = Records(store, "allowance", LIMIT)
        self._spent = Records(store, "spent", SPENT)

    def is_shared(self) -> bool:
        return self._usual is not None and self._store.get(NEWCOMER, self._user_id) is not None

    def share_with_newcomers(self) -> None:
        self._store.put(NEWCOMER, self._user_id, "yes")

    def make_own(self) -> None:
        self._store.delete(NEWCOMER, self._user_id)

    @property
    def _spender(self) -> str:
        return NEWCOMER if self.is_shared() else self._user_id

    def own_limit(self) -> int | None:
        return self._limits.get(self._user_id)

    def limit(self) -> int | None:
        return self._usual if (own := self.own_limit()) is None else own

    def set_limit(self, tokens: int | None) -> None:
        """None gives them the usual one."""
        if tokens is None:
            self._limits.delete(self._user_id)
        else:
            self._limits.put(self._user_id, tokens)
            self.make_own()

    def spent(self) -> int:
        return self._spent_today().tokens

    def take(self, tokens: int) -> None:
        """Before a request, so that several at once cannot each count on the same remainder."""
        if (limit := self.limit()) is None:
            self.settle(tokens)
            return
        with self._store.lock(f"spent:{self._spender}"):
            if self.spent() + tokens > limit:
                raise FatalModelError(
                    "Too few of your {limit} tokens for today are left. Ask an administrator, or wait a day.",
                    limit=limit,
                )
            self._add(tokens)

    def settle(self, difference: int) -> None:
        """A reply that has been paid for is not lost because its cost cannot be written down."""
        with suppress(StoreError), self._store.lock(f"spent:{self._spender}"):
            self._add(difference)

    def _add(self, tokens: int) -> None:
        spent = self._spent_today()
        self._spent.put(self._spender, Spent(spent.day, max(spent.tokens + tokens, 0)))

    def _spent_today(self) -> Spent:
        """Another machine's day may have begun already."""
        found = self._spent.get(self._spender)
        return found if found and found.day >= date.today() else Spent(date.today(), 0)
