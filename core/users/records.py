"""Typed records. A value is checked before it is stored, and one that cannot be read is never mistaken for none."""

from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from ..base.errors import InputError
from ..store.protocols import RecordStore

T = TypeVar("T")


class Records(Generic[T]):
    def __init__(self, store: RecordStore, kind: str, shape: TypeAdapter[T]) -> None:
        self._store = store
        self.kind = kind
        self._shape = shape

    def all(self) -> dict[str, T | None]:
        """In the order of their keys. None stands for a record that cannot be read."""
        return {key: self._read(value) for _, key, value in self._store.records(self.kind)}

    def get(self, key: str) -> T | None:
        value = self._store.get(self.kind, key)
        return None if value is None else self._read(value)

    def put(self, key: str, value: T) -> None:
        written = self._shape.dump_json(value, warnings=False).decode()
        if self._read(written) is None:
            raise InputError("That value cannot be saved.")
        self._store.put(self.kind, key, written)

    def delete(self, key: str) -> None:
        self._store.delete(self.kind, key)

    def clear(self) -> None:
        for key in self.all():
            self.delete(key)

    def _read(self, value: str) -> T | None:
        try:
            return self._shape.validate_json(value)
        except ValidationError:
            return None
