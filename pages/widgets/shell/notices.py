"""Stored things that cannot be read. Each is said once, with the way to be rid of it."""

from functools import partial

import streamlit as st

from ..common.actions import button
from ..common.session import Session
from ..common.translation import md, t, translate


def show(session: Session) -> None:
    postponed = st.session_state.setdefault("postponed", set())
    for problem in session.library.problems():
        if problem.id not in postponed:
            st.warning(md(translate(problem.message)), icon=":material/warning:")
            with st.container(horizontal=True):
                button(translate(problem.remedy), f"remedy {problem.id}", problem.apply)
                button(t("Not now"), f"postpone {problem.id}", partial(postponed.add, problem.id), type="tertiary")
