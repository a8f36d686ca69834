"""The settings made in the app. They are files beside the library and not in it, so no backup or export holds them."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from .errors import InputError, Message, say
from .private_files import write_private
from .settings import Settings, load_settings

KEY = "openai_api_key"
ADDRESS = "openai_base_url"
# These mean nothing at another address.
OF_THE_SERVER = (
    *(KEY, ADDRESS, "provider", "model", "api", "context_tokens", "reply_tokens", "timeout", "concurrency"),
    *("input_price", "output_price", "embedding_model"),
)
SAVED = (*OF_THE_SERVER, "window", "embeddings", "local_embedding_model")
FILE = TypeAdapter(dict[str, str | int | float])


class SavedSettings:
    """A program's arguments outrank the environment, and the environment what was saved."""

    def __init__(self, home: Path | None, given: Mapping[str, Any]) -> None:
        environment = load_settings(**({"home": home} if home else {}))
        self._base = environment.changed(**given)
        self.fixed = frozenset(environment.model_fields_set | given.keys())
        self._names_a_server = bool({ADDRESS, "provider"} & self.fixed) or KEY in given
        self._file = self._base.home / "settings.json"
        self._key_file = self._base.home / "key.json"
        self.problem: Message | None = None
        self.values = self._read(self._file)
        kept = self._read(self._key_file)
        self.keeps_key = KEY in kept and kept.get(ADDRESS) == self.values.get(ADDRESS)
        if self.keeps_key:
            self.values[KEY] = kept[KEY]
        try:
            self.current = self.with_values(self.values)
        except InputError:
            self._set_aside(self._file)
            self.values = {}
            self.current = self._base

    def with_values(self, values: Mapping[str, Any]) -> Settings:
        """What the settings would be if these were saved."""
        values = {name: value for name, value in values.items() if name in SAVED and value not in (None, "")}
        if self._names_a_server and self._base.changed(**_only(values, ADDRESS)).server != self._base.server:
            values = {name: value for name, value in values.items() if name not in OF_THE_SERVER}
        elsewhere = self._base.changed(**_only(values, ADDRESS)).server != self._base.server
        # The environment's key stays with its own server, so at another the saved one is used.
        fixed = self.fixed - {KEY} if elsewhere else self.fixed
        return self._base.changed(**{name: value for name, value in values.items() if name not in fixed})

    @property
    def holds_key(self) -> bool:
        return KEY in self.values or self._key_file.exists()

    def is_fixed(self, name: str, address: str) -> bool:
        address = address.strip().rstrip("/")
        if name == KEY and any(own == address and key for own, key in self._base.own_servers.values()):
            return True
        return name in self.fixed and (name != KEY or address == self._base.server)

    def save(self, values: Mapping[str, Any], keep_key: bool) -> None:
        """A key that is not kept lasts as long as this process."""
        values = {name: value for name, value in values.items() if name in SAVED and value not in (None, "")}
        settings = self.with_values(values)
        keeps_key = keep_key and KEY in values
        write_private(self._file, json.dumps({name: values[name] for name in values if name != KEY}, indent=2))
        if keeps_key:
            write_private(self._key_file, json.dumps(_only(values, ADDRESS, KEY)))
        else:
            self._key_file.unlink(missing_ok=True)
        self.values = values
        self.current = settings
        self.keeps_key = keeps_key
        self.problem = None

    def _read(self, file: Path) -> dict[str, Any]:
        try:
            with suppress(FileNotFoundError, NotADirectoryError):
                return FILE.validate_json(file.read_text("utf-8-sig"))
        except (OSError, UnicodeError, ValidationError):
            self._set_aside(file)
        return {}

    def _set_aside(self, file: Path) -> None:
        self.problem = say("{file} cannot be read, and was ignored. Save the settings again.", file=str(file))


def _only(values: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: values[name] for name in names if name in values}
