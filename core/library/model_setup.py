"""Choosing the chat model: finding one, testing it and saving the choice."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..base.errors import InputError, ModelError
from ..base.saved_settings import ADDRESS, KEY, OF_THE_SERVER
from ..base.settings import Settings
from ..models.abilities import Abilities
from ..models.chat import Chat
from ..models.connection_probe import list_models, probe
from ..models.embedders import embedder_for
from ..models.providers import Provider, providers
from .access import LibraryAccess

Values = Mapping[str, Any]


class ModelSetup:
    def __init__(self, access: LibraryAccess) -> None:
        self._access = access
        self._abilities = access.shared.abilities
        self.saved = access.shared.saved_settings

    @property
    def allowed(self) -> bool:
        """Anyone else could send everybody's books elsewhere."""
        return self._access.user.is_admin

    def providers(self) -> list[Provider]:
        return providers(self._access.settings)

    def abilities(self) -> Abilities:
        return self._abilities.of(self._access.settings)

    def context(self, settings: Settings) -> int:
        return Chat(settings, self._access.store, self._abilities.of(settings)).context

    def is_small(self) -> bool:
        return self._access.chat().is_small

    def models(self, values: Values) -> list[str]:
        return list_models(self._settings(values))

    def on_this_computer(self) -> dict[Provider, list[str]]:
        """The local servers that answer, with their models."""
        found = {}
        for provider in (provider for provider in self.providers() if provider.is_local):
            with suppress(ModelError):
                found[provider] = list_models(self._settings({}).changed(**{ADDRESS: provider.address, KEY: ""}))
        return found

    def save(self, values: Values, keep_key: bool = False, test: bool = True) -> None:
        """If the test fails, the settings stay as they were."""
        settings = self._settings(values)
        if settings.has_model and not values.get("model") and "model" not in self.saved.fixed:
            raise InputError("Choose a model, or type its name.")
        if test and settings.has_model:
            found = probe(settings, self._access.store)
            if settings.embeddings == "openai" and (embedder := embedder_for(settings)):
                embedder.query("test")
            self._abilities.save(settings, found)
        self.saved.save(values, keep_key)

    def other_values(self) -> dict[str, Any]:
        """The saved settings that hold whichever server is used."""
        return {name: value for name, value in self.saved.values.items() if name not in OF_THE_SERVER}

    def disconnect(self) -> None:
        """Forgets the server and its key."""
        self.save(self.other_values(), test=False)

    def delete_key(self) -> None:
        self._access.user.check_is_admin()
        self.saved.save({name: value for name, value in self.saved.values.items() if name != KEY}, keep_key=False)

    def _settings(self, values: Values) -> Settings:
        self._access.user.check_is_admin()
        if "RESOURCE." in values.get(ADDRESS, ""):
            raise InputError("Put your resource's name in the address, in place of RESOURCE.")
        return self.saved.with_values(values)
