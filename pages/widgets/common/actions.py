"""Buttons that change something. Each applies to what it was drawn for, and its failure is shown beside it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.base.errors import Message, YomitokiError
from core.facade.for_asking import STOPPED

from .translation import md, translate


def attempt(control: str, work: Callable[[], object]) -> None:
    """A callback runs before the page does, so its failure waits for the control to be drawn."""
    try:
        if check := st.session_state.get("check_sign_in"):  # it may have ended since the control was drawn
            check()
        work()
    except YomitokiError as error:
        _failures()[control] = error.message


def button(label: str, name: str, work: Callable[[], object], **style: Any) -> None:
    """`name` says what the click applies to. Once that has changed, a late second click finds no button."""
    st.button(label, key=name, on_click=attempt, args=(name, work), **style)
    show_failure(name)


def show_failure(control: str) -> None:
    """Once: the next click clears it."""
    if message := _failures().pop(control, None):
        show_error(message)


def show_unclaimed_failures() -> None:
    """Of controls that are no longer on the page."""
    while _failures():
        st.toast(md(translate(_failures().popitem()[1])), icon=":material/error:", duration="long")


def show_error(message: Message) -> None:
    if message == STOPPED:  # which is what the user asked for
        st.info(md(translate(message)), icon=":material/stop_circle:")
    else:
        st.error(md(translate(message)), icon=":material/error:")


def _failures() -> dict[str, Message]:
    failures: dict[str, Message] = st.session_state.setdefault("failures", {})
    return failures
