"""Widgets that show a value kept elsewhere, in the library or the address, and report changes to it.

A browser sends back whatever a widget last held, and a menu sends its label. So when the value or the options change
from elsewhere, the widget is replaced by one with a new key, and what was sent for the old one is never heard.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import uuid4

import streamlit as st

from .actions import attempt, show_failure

T = TypeVar("T")
N = TypeVar("N", int, float)
LONGEST_LINE = 200
KEY_SUFFIX_LENGTH = 8


@dataclass(frozen=True)
class State(Generic[T]):
    name: str  # says what the value belongs to
    value: T
    change: Callable[[T], object]


def kept(name: str, default: T) -> State[T]:
    """A value that survives another page, but not a reload."""
    return State(name, st.session_state.get(name, default), lambda value: st.session_state.update({name: value}))


def menu(label: str, options: Mapping[Any, str], state: State[Any], optional: bool = False, **style: Any) -> Any:
    """An optional one can be cleared, and is None then."""
    value = state.value
    if value not in options:
        value = None if optional else next(iter(options))

    def draw(first: Any, **wiring: Any) -> None:
        if optional:  # only a menu with no default can be cleared
            st.session_state.setdefault(wiring["key"], first)
        index = None if optional else list(options).index(first)
        st.selectbox(label, list(options), index, options.__getitem__, **wiring, **style)

    return _wire(draw, state, value, options, lambda new: new in options or (optional and new is None))


def pills(label: str, options: Mapping[T, str], state: State[T], **style: Any) -> T:
    def draw(first: T, **wiring: Any) -> None:
        names = options.__getitem__
        st.segmented_control(label, list(options), default=first, required=True, format_func=names, **wiring, **style)

    value = state.value if state.value in options else next(iter(options))
    return _wire(draw, state, value, options, options.__contains__)


def several(label: str, options: Mapping[str, str], state: State[list[str]], widget: Any, **style: Any) -> list[str]:
    """`widget` is st.multiselect, or st.pills in its mode for several."""

    def draw(first: list[str], **wiring: Any) -> None:
        widget(label, list(options), default=first, format_func=options.__getitem__, **wiring, **style)

    value = [option for option in dict.fromkeys(state.value) if option in options][: style.get("max_selections")]
    return _wire(draw, state, value, options, lambda new: set(new) <= options.keys())


def slider(label: str, low: N, high: N, state: State[N], **style: Any) -> N:
    value = min(max(state.value, low), high)
    return _wire(lambda first, **wiring: st.slider(label, low, high, first, **wiring, **style), state, value, high)


def toggle(label: str, state: State[bool], **style: Any) -> bool:
    return _wire(lambda first, **wiring: st.toggle(label, first, **wiring, **style), state, state.value)


def line(label: str, state: State[str], longest: int = LONGEST_LINE, **style: Any) -> str:
    def draw(first: str, **wiring: Any) -> None:
        st.text_input(label, first, longest, **wiring, **style)

    return _wire(draw, state, state.value[:longest])


def count(label: str, state: State[int | None], **style: Any) -> int | None:
    """It can be cleared, and is None then."""

    def draw(first: int | None, **wiring: Any) -> None:
        st.session_state.setdefault(wiring["key"], first)
        st.number_input(label, 0, value=None, **wiring, **style)

    return _wire(draw, state, state.value)


def pager(pages: int, state: State[int], **style: Any) -> int:
    if pages < 2:
        return 1
    value = min(max(state.value, 1), pages)
    return _wire(lambda first, **wiring: st.pagination(pages, default=first, **wiring, **style), state, value, pages)


def _wire(
    draw: Callable[..., object],
    state: State[T],
    value: T,
    options: object = None,
    valid: Callable[[T], bool] = lambda new: True,
) -> T:
    drawn = st.session_state.setdefault("drawn", {})
    key, first, offered = drawn.get(state.name, (uuid4().hex, None, None))
    if key not in st.session_state or st.session_state[key] != value or offered != repr(options):
        key = f"{state.name} {uuid4().hex[:KEY_SUFFIX_LENGTH]}"
        first = value
        drawn[state.name] = (key, first, repr(options))

    held = st.session_state.setdefault("held", {})
    held[state.name] = value

    def changed() -> None:
        # Streamlit may report as changed a widget that has been replaced, or after Back one that holds what it held.
        if drawn[state.name][0] != key:
            return
        new = st.session_state[key]
        if new != held[state.name] and valid(new):
            held[state.name] = new
            attempt(state.name, lambda: state.change(new))

    draw(first, key=key, on_change=changed)
    show_failure(state.name)
    return value
