"""On a shared server: one's own account."""

import streamlit as st

from core.base.errors import InputError
from core.facade.for_sessions import Member

from ..common.actions import attempt, show_failure
from ..common.session import Session, remember
from ..common.translation import md, t
from ..shell.sign_in import keep_signed_in
from ..web.sign_in_method import uses_oidc


def show(session: Session) -> None:
    me = session.library.members.me()
    st.subheader(md(me.name), anchor=False)
    if session.library.settings.has_model:
        st.write(tokens_used(me))
    if not uses_oidc():
        with st.expander(t("Change your password")):
            _password_form(session)
        if st.session_state.pop("password changed", False):
            st.success(t("Your password is changed, and you are signed out everywhere else."))


def tokens_used(member: Member) -> str:
    if member.limit is None:
        return t("Tokens used today: {spent}", spent=member.spent)
    if member.is_newcomer:
        return t(
            "Tokens used today: {spent} of {limit}, shared by all newcomers until an administrator confirms them",
            spent=member.spent,
            limit=member.limit,
        )
    return t("Tokens used today: {spent} of {limit}", spent=member.spent, limit=member.limit)


def _password_form(session: Session) -> None:
    def change() -> None:
        old, new, again = (st.session_state[f"password {name}"] for name in ("old", "new", "again"))
        if new != again:
            raise InputError("The two passwords differ.")
        keep_signed_in(session.library.members.change_own_password(old, new))
        remember(**{"password changed": True})

    with st.form("password", border=False, clear_on_submit=True):
        st.text_input(t("Your present password"), type="password", key="password old", autocomplete="current-password")
        st.text_input(t("New password"), type="password", key="password new")
        st.text_input(t("Type it again"), type="password", key="password again")
        st.form_submit_button(t("Change"), on_click=attempt, args=("password", change))
    show_failure("password")
