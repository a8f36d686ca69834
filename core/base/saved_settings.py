"""The settings made in the app. All of its processes share them, but for the key. No backup or export holds them."""

import json
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from .errors import InputError, Message, StoreError, say
from .settings import Settings, load_settings
from .shared_files import HomeFiles, SharedFiles

KEY = "openai_api_key"
ADDRESS = "openai_base_url"
# These mean nothing at another address.
OF_THE_SERVER = (
    *(KEY, ADDRESS, "provider", "model", "api", "context_tokens", "reply_tokens", "timeout", "concurrency"),
    *("input_price", "output_price", "embedding_model"),
)
SAVED = (*OF_THE_SERVER, "window", "embeddings", "local_embedding_model")
TOP = ""  # the folder
SETTINGS = "settings.json"
KEY_FILE = "key.json"
FILE = TypeAdapter(dict[str, str | int | float])


@dataclass(frozen=True)
class GivenSettings:
    """A program's arguments outrank the environment, and the environment what was saved."""

    settings: Settings
    names: frozenset[str]
    names_a_server: bool

    @classmethod
    def of(cls, home: Path | None, arguments: Mapping[str, Any]) -> "GivenSettings":
        environment = load_settings(**({"home": home} if home else {}))
        names = frozenset(environment.model_fields_set | arguments.keys())
        return cls(environment.changed(**arguments), names, bool({ADDRESS, "provider"} & names) or KEY in arguments)


class SavedSettings:
    def __init__(self, given: GivenSettings, shared: SharedFiles) -> None:
        self._base = given.settings
        self.fixed = given.names
        self._names_a_server = given.names_a_server
        self._shared = shared
        self._local = HomeFiles(self._base.home.expanduser())
        self._lock = threading.RLock()
        self._loaded: tuple[bytes | None, bytes | None] | None = None
        self._failure: Message | None = None  # to read them
        self._fault: Message | None = None  # in what was read
        self.values: dict[str, Any] = {}
        self.keeps_key = False
        self.current = self._base
        self.refresh()

    @property
    def problem(self) -> Message | None:
        return self._failure or self._fault

    def refresh(self) -> None:
        """Takes up what another process has saved."""
        with self._lock:
            try:
                saved = self._shared.read(TOP, SETTINGS)
                files = (self._local.read(TOP, SETTINGS) if saved is None else saved, self._local.read(TOP, KEY_FILE))
            except StoreError as error:
                self._failure = error.message
                return
            self._failure = None
            if files != self._loaded:
                self._loaded = files
                self._load(*files)

    def share(self) -> None:
        """A store that has no settings yet is given those of this machine."""
        with suppress(StoreError):
            if self._shared.read(TOP, SETTINGS) is None and (own := self._local.read(TOP, SETTINGS)):
                self._shared.write(TOP, SETTINGS, own)

    def _load(self, saved: bytes | None, key_file: bytes | None) -> None:
        self._fault = None
        values = without_key(self._parsed(SETTINGS, saved))
        kept = self._parsed(KEY_FILE, key_file)
        held = {} if self.keeps_key or ADDRESS not in values else self.values
        # A key goes only to the address that it was typed for.
        keys = [one[KEY] for one in (kept, held) if KEY in one and one.get(ADDRESS) == values.get(ADDRESS)]
        values |= {KEY: keys[0]} if keys else {}
        try:
            self.current = self.with_values(values)
        except InputError:
            self._set_aside(SETTINGS)
            values = {}
            self.current = self._base
        self.keeps_key = KEY in values and values[KEY] == kept.get(KEY)
        self.values = values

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
        return KEY in self.values or (self._local.home / KEY_FILE).exists()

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
        saved = json.dumps(without_key(values), indent=2).encode()
        key_file = json.dumps(_only(values, ADDRESS, KEY)).encode() if keeps_key else None
        with self._lock:
            self._shared.write(TOP, SETTINGS, saved)
            if key_file:
                self._local.write(TOP, KEY_FILE, key_file)
            else:
                self._local.delete(TOP, KEY_FILE)
            self.values = values
            self.current = settings
            self.keeps_key = keeps_key
            self._fault = None
            self._loaded = (saved, key_file)

    def _parsed(self, name: str, data: bytes | None) -> dict[str, Any]:
        try:
            return {} if data is None else FILE.validate_json(data.decode("utf-8-sig"))
        except (UnicodeError, ValidationError):
            self._set_aside(name)
        return {}

    def _set_aside(self, name: str) -> None:
        self._fault = say("{file} cannot be read, and was ignored. Save the settings again.", file=name)


def without_key(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name != KEY}


def _only(values: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: values[name] for name in names if name in values}
