"""The fields of the Settings form. One that the environment sets is shown, but cannot be changed."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from core.base.saved_settings import ADDRESS, KEY, OF_THE_SERVER, SavedSettings
from core.facade.for_settings import Provider, Settings, variable

from ..common.translation import t

PRICE_STEP = 0.1
LEAST_CONTEXT = 2048
CONTEXT_STEP = 1024
MOST_AT_A_TIME = 64
LEAST_WINDOW = 500
WINDOW_STEP = 500
LEAST_REPLY = 64
REPLY_STEP = 1000
LEAST_TIMEOUT = 0.1
TIMEOUT_STEP = 10.0


@dataclass
class Fields:
    saved: SavedSettings
    provider: Provider
    in_use: bool  # the provider is that of the saved settings
    name: str  # of the form, which changes with what is saved
    values: dict[str, Any] = field(default_factory=dict)

    def server(self, models: list[str]) -> bool:
        """Whether the key is to be kept."""
        saved = self.saved
        current = self.saved.current
        address = current.server if self.in_use else self.provider.address
        shown = address.rpartition("@")[2] if ADDRESS in saved.fixed else address  # without its password
        typed = st.text_input(t("Server address"), shown, placeholder="https://…/v1", **self._wiring(ADDRESS))
        address = self.values[ADDRESS] = address if ADDRESS in saved.fixed else typed.strip().rstrip("/")
        needs_key = not self.provider.is_local or (self.in_use and saved.values.get(KEY))
        keep = self._key(address) if needs_key else False
        chosen = current.model if self.in_use or "model" in saved.fixed else self.provider.model
        options = list(dict.fromkeys(filter(None, [chosen, *models])))
        self.values["model"] = st.selectbox(
            t("Model"),
            options,
            0 if chosen or len(options) == 1 else None,
            accept_new_options=True,
            placeholder=t("Choose a model, or type its name."),
            **self._wiring("model", *options),
        )
        return keep

    def limits(self, assumed: Settings, context: int) -> None:
        left, right = st.columns(2)
        with left:
            listed = t("As listed, if it is")
            self._number("input_price", t("Dollars for a million tokens in"), 0.0, PRICE_STEP, listed, format="%g")
            self._number("context_tokens", t("Context size, in tokens"), LEAST_CONTEXT, CONTEXT_STEP, str(context))
            self._number("concurrency", t("Requests at a time"), 1, 1, str(assumed.workers), max_value=MOST_AT_A_TIME)
            self._number(
                "window", t("Characters in each graph request"), LEAST_WINDOW, WINDOW_STEP, str(assumed.window)
            )
        with right:
            self._number("output_price", t("Dollars for a million tokens out"), 0.0, PRICE_STEP, listed, format="%g")
            self._number("reply_tokens", t("Longest reply, in tokens"), LEAST_REPLY, REPLY_STEP, t("To suit each task"))
            self._number(
                "timeout",
                t("Seconds to wait for a reply"),
                LEAST_TIMEOUT,
                TIMEOUT_STEP,
                f"{assumed.deadline:g}",
                format="%g",
            )
            apis = {"auto": t("To suit the server"), "chat": "Chat Completions", "responses": "Responses"}
            self._choice("api", "API", apis)

    def vectors(self) -> None:
        kinds = {"local": t("On this machine"), "openai": t("From the server"), "none": t("None")}
        self._choice("embeddings", t("Vectors"), kinds)
        default = Settings.model_fields["embedding_model"].default
        self._text("embedding_model", t("The server's embedding model"), default)
        about = t("A sentence-transformers model on Hugging Face, or a folder that holds one.")
        self._text("local_embedding_model", t("The embedding model on this machine"), t("The default"), about)

    def _key(self, address: str) -> bool:
        """No key is ever sent to the browser. Left empty, the field means the one that this address has."""
        saved = self.saved
        fixed = self.saved.is_fixed(KEY, address)
        known = saved.values.get(KEY, "") if address == saved.current.server else ""
        if fixed:
            hint = t("Set in the environment")
        elif known:
            hint = t("Set. Type another to replace it.")
        else:
            hint = ""
        wiring: dict[str, Any] = self._wiring(KEY) | {"disabled": fixed, "help": None}
        typed = st.text_input(t("Key"), type="password", autocomplete="off", placeholder=hint, **wiring)
        self.values[KEY] = typed.strip() or known
        return not fixed and st.checkbox(
            t("Keep the key on this computer"),
            saved.keeps_key and self.in_use,
            key=f"{self.name} keep",
            help=t("In a file that only you can read, and in no backup. Otherwise it lasts until the app stops."),
        )

    def _number(self, name: str, label: str, least: float, step: float, hint: str, **style: Any) -> None:
        value = self._value(name)
        wiring = self._wiring(name) | style
        # Only a field with no default can be emptied.
        st.session_state.setdefault(wiring["key"], None if value is None else type(least)(max(value, least)))
        self.values[name] = st.number_input(label, least, value=None, step=step, placeholder=hint, **wiring)

    def _text(self, name: str, label: str, hint: str, about: str | None = None) -> None:
        wiring: dict[str, Any] = {"help": about} | self._wiring(name)
        self.values[name] = st.text_input(label, self._value(name) or "", placeholder=hint, **wiring).strip()

    def _choice(self, name: str, label: str, options: dict[str, str]) -> None:
        index = list(options).index(self._value(name) or next(iter(options)))
        self.values[name] = st.selectbox(label, list(options), index, options.__getitem__, **self._wiring(name))

    def _value(self, name: str) -> Any:
        applies = name in self.saved.fixed or (name in self.saved.values and (self.in_use or name not in OF_THE_SERVER))
        return getattr(self.saved.current, name) if applies else None

    def _wiring(self, name: str, *options: str) -> dict[str, Any]:
        fixed = {"disabled": True, "help": t("Set by {name}", name=f"`{variable(name)}`")}
        return {"key": f"{self.name} {name} {hash(options)}"} | (fixed if name in self.saved.fixed else {})
