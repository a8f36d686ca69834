"""The page's address, which holds the view: a reload, Back and a copied link all return to it."""

import math
from typing import TypeVar
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from .inputs import State

N = TypeVar("N", int, float)


def link(words: str, page: str, hint: str = "", /, **query: str | int) -> Markup:
    """bridge.js follows it without a reload."""
    address = f"{page}?{urlencode(query)}"
    return Markup('<a class="inside" href="{}" title="{}">{}</a>').format(address, hint, words)


def here(**values: object) -> dict[str, str]:
    """This address, with these parts changed. None removes a part."""
    return {name: str(value) for name, value in (st.query_params.to_dict() | values).items() if value is not None}


def go(**values: object) -> None:
    """Changes these parts in one step of the history."""
    if (parts := here(**values)) != st.query_params.to_dict():
        st.query_params.from_dict(parts)


def text(name: str, default: str = "") -> State[str]:
    return State(name, st.query_params.get(name, default), lambda new: go(**{name: None if new == default else new}))


def number(name: str, default: N) -> State[N]:
    try:
        value = type(default)(st.query_params.get(name, default))
    except ValueError:
        value = default
    if isinstance(value, float) and not math.isfinite(value):
        value = default
    return State(name, value, lambda new: go(**{name: None if new == default else new}))


def flag(name: str) -> State[bool]:
    return State(name, name in st.query_params, lambda on: go(**{name: 1 if on else None}))


def words(name: str, *default: str) -> State[list[str]]:
    joined = text(name, ",".join(default))
    return State(name, list(filter(None, joined.value.split(","))), lambda new: joined.change(",".join(new)))
