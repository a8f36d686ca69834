"""A configuration is a strategy with its options, under one name: combined:rerank:depth=1."""

import math
from dataclasses import dataclass
from typing import Any

from ..base.errors import InputError
from ..retrieval.options import Options

SIZES = ("budget", "top_k", "passage_length", "depth")
WEIGHTS = ("word_weight", "gram_weight", "vector_weight", "graph_weight")
SWITCHES = ("rerank",)


@dataclass(frozen=True)
class Configuration:
    strategy: str
    options: Options

    @property
    def name(self) -> str:
        parts = [self.strategy]
        usual = Options()
        for option in (*SWITCHES, *SIZES, *WEIGHTS):
            if (value := getattr(self.options, option)) != getattr(usual, option):
                parts.append(option if option in SWITCHES else f"{option}={value:.10g}")
        return ":".join(parts)


def configuration(name: str) -> Configuration:
    strategy, *parts = name.split(":")
    values: dict[str, Any] = {}
    for part in parts:
        option, _, value = part.partition("=")
        try:
            values[option] = _value(option, value)
        except ValueError:
            options = ", ".join([*SWITCHES, *(f"{known}=N" for known in (*SIZES, *WEIGHTS))])
            raise InputError("{name} is not an option. Choose from: {names}", name=part, names=options) from None
    return Configuration(strategy, Options(**values))


def _value(option: str, value: str) -> float:
    if option in SWITCHES and not value:
        return True
    if option in SIZES:
        return int(value)
    if option in WEIGHTS and math.isfinite(float(value)):
        return float(value)
    raise ValueError
