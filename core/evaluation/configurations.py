"""A configuration is a strategy with its options, under one name: combined:rerank:depth=1."""

import math
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from ..answering.strategies import check_filters
from ..base.errors import InputError
from ..retrieval.options import Options

SIZES = ("budget", "top_k", "passage_length", "depth")
WEIGHTS = ("word_weight", "gram_weight", "vector_weight", "graph_weight")
SWITCHES = ("rerank",)
FILTERS = {"relation_types": "TYPE+TYPE", "relation_property": "NAME=TEXT"}
SEPARATORS = re.compile("[%:,+]")  # of names, their parts and types. A filter's own are written as in an address.


@dataclass(frozen=True)
class Configuration:
    strategy: str
    options: Options

    def __post_init__(self) -> None:
        check_filters(self.strategy, self.options)

    @property
    def name(self) -> str:
        parts = [self.strategy]
        usual = Options()
        for option in (*SWITCHES, *SIZES, *WEIGHTS):
            if (value := getattr(self.options, option)) != getattr(usual, option):
                parts.append(option if option in SWITCHES else f"{option}={value:.10g}")
        if types := self.options.relation_types:
            parts.append(f"relation_types={'+'.join(map(_escaped, types))}")
        if wanted := self.options.relation_property:
            parts.append(f"relation_property={_escaped(wanted)}")
        return ":".join(parts)


def configuration(name: str) -> Configuration:
    strategy, *parts = name.split(":")
    values: dict[str, Any] = {}
    for part in parts:
        option, _, value = part.partition("=")
        try:
            values[option] = _value(option, value)
        except ValueError:
            shapes = dict.fromkeys((*SIZES, *WEIGHTS), "N") | FILTERS
            options = ", ".join([*SWITCHES, *(f"{known}={shape}" for known, shape in shapes.items())])
            raise InputError("{name} is not an option. Choose from: {names}", name=part, names=options) from None
    return Configuration(strategy, Options(**values))


def _escaped(words: str) -> str:
    return SEPARATORS.sub(lambda found: quote(found[0]), words)


def _value(option: str, value: str) -> object:
    if option in FILTERS and value:
        return tuple(map(unquote, value.split("+"))) if option == "relation_types" else unquote(value)
    if option in SWITCHES and not value:
        return True
    if option in SIZES:
        return int(value)
    if option in WEIGHTS and math.isfinite(float(value)):
        return float(value)
    raise ValueError
