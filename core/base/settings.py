"""Settings, from the environment or `.env`. Streamlit copies its secrets into the environment."""

import ipaddress
import re
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from .errors import InputError

OPENAI_URL = "https://api.openai.com/v1"
ANTHROPIC_URL = "https://api.anthropic.com/v1"
GEMINI_URL = "https://generativelanguage.googleapis.com/v1beta/openai"
OPENROUTER_URL = "https://openrouter.ai/api/v1"
Service = Literal["openai", "azure", "anthropic", "gemini", "openrouter", "ollama", "compatible"]
DEFAULT_MODEL = "gpt-5.4-mini"
OLLAMA_PORT = 11434
LOCAL_PORTS = (OLLAMA_PORT, 1234)  # and LM Studio's
DESKTOP_CONTEXT = 4096  # a desktop server's own default, at which it silently cuts a prompt
STORE_PREFIXES = ("neo4j_", "cassandra_", "astra_")
UNPREFIXED = ("openai_", "anthropic_", "azure_", "gemini_", "google_", "openrouter_", *STORE_PREFIXES)
StoreName = Literal["sqlite", "neo4j", "cassandra"]
# The settings that choose a store on a server.
SERVERS: dict[str, StoreName] = {
    "neo4j_uri": "neo4j",
    "cassandra_hosts": "cassandra",
    "astra_db_secure_bundle_path": "cassandra",
}
KEYS = ("openai", "anthropic", "azure_openai", "gemini", "google", "openrouter")
SERVICE_CONTEXT = 64_000
SERVICE_WORKERS = 6
LOCAL_SECONDS = 600
SERVICE_SECONDS = 120


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def is_azure(address: str) -> bool:
    return (urlsplit(address).hostname or "").endswith(".azure.com")


def other_stores_unset(store: str) -> dict[str, Any]:
    """The settings with which a library is opened in this store, whatever others the environment names."""
    return {setting: "" for setting, chosen in SERVERS.items() if chosen != store}


def variable(name: str) -> str:
    return (name if name.startswith(UNPREFIXED) else f"yomitoki_{name}").upper()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        alias_generator=variable,
    )

    home: Path = Field(default_factory=lambda: user_data_path("yomitoki", appauthor=False))
    openai_api_key: SecretStr = SecretStr("")
    openai_base_url: str = ""
    anthropic_api_key: SecretStr = SecretStr("")
    anthropic_base_url: str = ""
    azure_openai_api_key: SecretStr = SecretStr("")
    azure_openai_endpoint: str = ""
    gemini_api_key: SecretStr = SecretStr("")
    google_api_key: SecretStr = SecretStr("")
    openrouter_api_key: SecretStr = SecretStr("")
    provider: Service | None = None
    model: str = DEFAULT_MODEL
    api: Literal["auto", "responses", "chat"] = "auto"
    context_tokens: int | None = Field(None, ge=2048)
    reply_tokens: int | None = Field(None, ge=64)
    timeout: float | None = Field(None, gt=0)
    window: int = Field(6000, ge=500)
    concurrency: int | None = Field(None, ge=1, le=64)
    input_price: float | None = Field(None, ge=0)
    output_price: float | None = Field(None, ge=0)
    ollama_url: str = "http://localhost:11434/v1"
    lm_studio_url: str = "http://localhost:1234/v1"
    embeddings: Literal["local", "openai", "none"] = "local"
    embedding_model: str = "text-embedding-3-small"
    local_embedding_model: str = ""  # a name on Hugging Face, or a folder
    aozora_url: str = "https://www.aozora.gr.jp"
    gutenberg_url: str = "https://gutenberg.pglaf.org"  # a mirror, since the main site is not for programs
    neo4j_uri: str = ""
    neo4j_username: str = "neo4j"
    neo4j_password: SecretStr = SecretStr("")
    neo4j_database: str | None = None
    cassandra_hosts: str = ""  # with commas between them
    cassandra_keyspace: str = "yomitoki"
    cassandra_username: str = ""
    cassandra_password: SecretStr = SecretStr("")
    cassandra_tls: bool = False
    cassandra_ca_file: str = ""
    astra_db_secure_bundle_path: str = ""
    astra_db_application_token: SecretStr = SecretStr("")
    password: SecretStr = SecretStr("")
    admin: str = ""  # names, with commas between them
    allowed: str = ""  # whom OIDC admits: addresses, domains or subjects, with commas between them
    daily_tokens: int | None = Field(None, ge=0)

    @field_validator("openai_base_url", "ollama_url", "lm_studio_url", "aozora_url", "gutenberg_url")
    @classmethod
    def _web_address(cls, value: str) -> str:
        value = value.strip().rstrip("/")
        parts = urlsplit(value)
        if value and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
            raise ValueError("it must start with http:// or https://")
        return value

    @field_validator("cassandra_keyspace")
    @classmethod
    def _keyspace_name(cls, value: str) -> str:
        if not re.fullmatch("[A-Za-z0-9_]{1,48}", value):
            raise ValueError("it must be up to 48 letters, digits and underscores")
        return value

    @field_validator(*(f"{name}_api_key" for name in KEYS))
    @classmethod
    def _fits_a_header(cls, value: SecretStr) -> SecretStr:
        key = value.get_secret_value().strip()
        if not (key.isascii() and key.isprintable()):
            raise ValueError("it holds characters that no key has")
        return SecretStr(key)

    @property
    def store(self) -> StoreName:
        """With two servers named, to guess would be to show one library and change another."""
        named = [setting for setting in SERVERS if getattr(self, setting)]
        if len(named) > 1:
            names = ", ".join(map(variable, named))
            raise InputError("More than one store is set: {names}. Keep one.", names=names)
        return SERVERS[named[0]] if named else "sqlite"

    @property
    def has_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url) or self.server != OPENAI_URL

    @property
    def own_servers(self) -> dict[Service, tuple[str, SecretStr]]:
        """Each provider's address, and its usual key in the environment, which goes to no other address."""
        anthropic = self.anthropic_base_url.rstrip("/").removesuffix("/v1")
        azure = self.azure_openai_endpoint.rstrip("/").removesuffix("/openai/v1")
        return {
            "anthropic": (f"{anthropic}/v1" if anthropic else ANTHROPIC_URL, self.anthropic_api_key),
            "gemini": (GEMINI_URL, self.gemini_api_key or self.google_api_key),
            "openrouter": (OPENROUTER_URL, self.openrouter_api_key),
            **({"azure": (f"{azure}/openai/v1", self.azure_openai_api_key)} if azure else {}),
            "ollama": (self.ollama_url, SecretStr("")),
        }

    @property
    def server(self) -> str:
        """A key that is there for other programs sends no book anywhere, until a provider or a model is named."""
        if self.openai_base_url:
            return self.openai_base_url
        if self.provider in self.own_servers:
            return self.own_servers[self.provider][0]
        is_open = self.model != DEFAULT_MODEL and not self.openai_api_key and self.provider is None
        return next((address for address, key in self.own_servers.values() if key and is_open), OPENAI_URL)

    @property
    def key(self) -> str:
        given = self.openai_api_key if self.openai_base_url or self.server == OPENAI_URL else None
        own = (key for address, key in self.own_servers.values() if address == self.server)
        return (given or next(own, SecretStr(""))).get_secret_value()

    @property
    def service(self) -> Service:
        """Whose API the server speaks."""
        parts = urlsplit(self.server)
        if self.provider:
            return self.provider
        if is_azure(self.server):
            return "azure"
        if (parts.hostname or "").endswith("api.openai.com"):
            return "openai"
        own = (service for service, (address, _) in self.own_servers.items() if address == self.server)
        return next(own, "ollama" if parts.port == OLLAMA_PORT else "compatible")

    @property
    def is_local(self) -> bool:
        return is_loopback(urlsplit(self.server).hostname) or self._is_desktop_server

    @property
    def workers(self) -> int:
        return self.concurrency or (1 if self.is_local else SERVICE_WORKERS)

    @property
    def deadline(self) -> float:
        return self.timeout or (LOCAL_SECONDS if self.is_local else SERVICE_SECONDS)

    @property
    def assumed_context(self) -> int:
        return DESKTOP_CONTEXT if self._is_desktop_server else SERVICE_CONTEXT

    @property
    def _is_desktop_server(self) -> bool:
        return urlsplit(self.server).port in LOCAL_PORTS or self.server in (self.ollama_url, self.lm_studio_url)

    def changed(self, **values: Any) -> "Settings":
        """A copy with other values. A key belongs to its server, so a new address does not inherit it."""
        if (values.get("openai_base_url", self.server).strip().rstrip("/") or OPENAI_URL) != self.server:
            values.setdefault("openai_api_key", "")
            values.setdefault("provider", None)
        return load_settings(**(dict(self) | values))


def load_settings(**values: Any) -> Settings:
    if unknown := values.keys() - Settings.model_fields.keys():
        raise InputError("There is no setting called {name}.", name=min(unknown))
    try:
        return Settings(**{variable(name): value for name, value in values.items()})
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        raise InputError("{name} is not valid: {reason}", name=str(first["loc"][0]).upper(), reason=reason) from None
