"""Choosing the chat model: finding one, testing it and saving the choice."""

import json
import shutil
import sysconfig
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from ..base.errors import InputError, Message, ModelError, say
from ..base.saved_settings import ADDRESS, KEY, OF_THE_SERVER, without_key
from ..base.settings import STORE_PREFIXES, Settings, is_loopback, variable
from ..models.abilities import Abilities
from ..models.chat import Chat
from ..models.connection_probe import list_models, probe
from ..models.embedders import embedder_for
from ..models.ollama_host import Suggestion, pull, suggestion
from ..models.providers import Provider, providers
from .access import LibraryAccess
from .jobs.job import Job
from .user_jobs import UserJobs

Values = Mapping[str, Any]
FEW_PARAMETERS = say(
    "A model this small finds the answer no more often than Yomitoki does without one, and nothing that it writes "
    "is marked as checked. Choose a larger one if you can."
)
SMALL_CONTEXT = say(
    "With so small a context, answers come from a few sentences, and are not marked as checked. Give the model "
    "16,000 tokens or more in its server, and test it again in Settings, or type that size there."
)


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

    def weakness(self) -> Message | None:
        """Why the model's answers will be short and unchecked, if they will."""
        chat = self._access.chat()
        return FEW_PARAMETERS if chat.has_few_parameters else SMALL_CONTEXT if chat.is_small else None

    def suggestion(self) -> Suggestion | None:
        """None if Ollama is on another machine, whose memory we cannot see."""
        return suggestion() if is_loopback(urlsplit(self._access.settings.ollama_url).hostname) else None

    def pull(self, model: str) -> Job:
        """Has Ollama download a model. It is then tested, and chosen unless another has been chosen meanwhile."""
        self._access.user.check_is_admin()
        return UserJobs(self._access).start("pull", model, self.run_pull, before=without_key(self.saved.values))

    def run_pull(self, job: Job) -> None:
        choice = {ADDRESS: self._access.settings.ollama_url, "model": job.subject}
        pull(self._settings({}).changed(**choice, **{KEY: ""}), job.progress, job.stop)
        self.saved.refresh()
        if without_key(self.saved.values) == job.order["before"]:
            job.during(say("Testing… A model on this computer may take a minute to load."))(0, 0)
            self.save(self.other_values() | choice)

    def assistant_entry(self) -> str:
        """What an MCP client needs in its settings, to start this very installation on this library."""
        settings = self._access.settings
        environment = {variable("home"): str(settings.home.resolve())}
        environment |= {variable(name): "…" for name in sorted(self.saved.fixed) if name.startswith(STORE_PREFIXES)}
        command = shutil.which("yomitoki", path=sysconfig.get_path("scripts")) or "yomitoki"
        entry = {"command": command, "args": ["mcp"], "env": environment}
        return json.dumps({"mcpServers": {"yomitoki": entry}}, indent=2, ensure_ascii=False)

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
        self.saved.save(without_key(self.saved.values), keep_key=False)

    def _settings(self, values: Values) -> Settings:
        self._access.user.check_is_admin()
        if "RESOURCE." in values.get(ADDRESS, ""):
            raise InputError("Put your resource's name in the address, in place of RESOURCE.")
        return self.saved.with_values(values)
