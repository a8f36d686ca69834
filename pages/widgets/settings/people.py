"""On a shared server: one's own account, and for an administrator everybody's allowance."""

from functools import partial

import streamlit as st

from core.base.errors import InputError
from core.library import Member

from ..common import controls
from ..common.actions import attempt, button, show_failure
from ..common.inputs import State, count
from ..common.language import md, t
from ..common.markup import quiet, tag, text
from ..common.session import Session, remember
from ..shell.sign_in import keep_signed_in, uses_oidc

PEOPLE_A_PAGE = 15


def show_own(session: Session) -> None:
    me = session.reader.members.me()
    st.subheader(md(me.name), anchor=False)
    if session.reader.settings.has_model:
        st.write(_used(me))
    if not uses_oidc():
        with st.expander(t("Change your password")):
            _password_form(session)
        if st.session_state.pop("password changed", False):
            st.success(t("Your password is changed, and you are signed out everywhere else."))


def show_everyone(session: Session) -> None:
    st.subheader(t("People"), anchor=False)
    st.caption(t("To reset a password, run this on the server: yomitoki password NAME"))
    members, usual = session.reader.members, session.reader.settings.daily_tokens
    listing = st.container()
    for member in controls.one_page(members.all(), PEOPLE_A_PAGE, "people"):
        with listing.container(horizontal=True, vertical_alignment="center", border=True):
            st.html(tag("p", "", text(member.name)) + quiet(_used(member)))
            for job in member.jobs:
                words = t("Stop their build") if job.kind == "build" else t("Stop their evaluation")
                button(
                    words, f"stop {id(job)}", partial(session.reader.shelving.cancel, job), disabled=job.stop.is_set()
                )
            state = State(f"allowance {member.id}", member.own_limit, partial(members.allow, member.id))
            hint = t("No limit") if usual is None else f"{usual:,}"
            count(t("Tokens a day"), state, step=10_000, placeholder=hint, width=200)


def _used(member: Member) -> str:
    if member.limit is None:
        return t("Tokens used today: {spent}", spent=member.spent)
    return t("Tokens used today: {spent} of {limit}", spent=member.spent, limit=member.limit)


def _password_form(session: Session) -> None:
    def change() -> None:
        old, new, again = (st.session_state[f"password {name}"] for name in ("old", "new", "again"))
        if new != again:
            raise InputError("The two passwords differ.")
        keep_signed_in(session.reader.library.accounts.change_password(session.reader.person, old, new))
        remember(**{"password changed": True})

    with st.form("password", border=False, clear_on_submit=True):
        st.text_input(t("Your present password"), type="password", key="password old", autocomplete="current-password")
        st.text_input(t("New password"), type="password", key="password new")
        st.text_input(t("Type it again"), type="password", key="password again")
        st.form_submit_button(t("Change"), on_click=attempt, args=("password", change))
    show_failure("password")
