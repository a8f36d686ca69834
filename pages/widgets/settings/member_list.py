"""For an administrator: who may join, and everybody's allowance and account."""

from functools import partial

import streamlit as st

from core.facade.for_sessions import Member

from ..common import controls
from ..common.actions import attempt, button, show_failure
from ..common.inputs import State, count, toggle
from ..common.markup import quiet, tag
from ..common.session import Session, remember
from ..common.translation import md, t
from ..web.sign_in_method import uses_oidc
from .own_account import tokens_used

PEOPLE_A_PAGE = 15
ALLOWANCE_STEP = 10_000
ALLOWANCE_WIDTH = 200


def show(session: Session) -> None:
    st.subheader(t("People"), anchor=False)
    members = session.library.members
    everyone = sorted(members.all(), key=lambda member: member.is_removed)
    if not uses_oidc():
        is_open = members.is_open_to_join()
        toggle(t("New people may join"), State("open to join", is_open, members.open_to_join))
    newcomers = [member.id for member in everyone if member.is_newcomer]

    def confirm_all() -> None:
        for person in newcomers:
            members.confirm(person)

    with st.container():
        if len(newcomers) > 1:
            button(t("Confirm all {count} newcomers", count=len(newcomers)), f"confirm {newcomers}", confirm_all)
    listing = st.container()
    for member in controls.one_page(everyone, PEOPLE_A_PAGE, "people"):
        with listing.container(border=True, key=f"member {member.id}"):
            _show_member(session, member)
            if member.id == st.session_state.get("managed"):
                _manage(session, member)
            if member.id == st.session_state.get("password set for"):
                st.success(t("The password is set. Tell them, and have them change it."))
    st.session_state.pop("password set for", None)


def _show_member(session: Session, member: Member) -> None:
    members = session.library.members
    usual = session.library.settings.daily_tokens
    role = t("Administrator") if member.is_admin else ""
    about = t("Removed") if member.is_removed else " · ".join(filter(None, [role, tokens_used(member)]))
    st.html(tag("p", "", member.name) + quiet(about))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if not member.is_removed:
            state = State(f"allowance {member.id}", member.own_limit, partial(members.allow, member.id))
            hint = t("No limit") if usual is None else f"{usual:,}"
            count(t("Tokens a day"), state, step=ALLOWANCE_STEP, placeholder=hint, width=ALLOWANCE_WIDTH)
        if member.is_newcomer:
            button(t("Confirm"), f"confirm {member.id}", partial(members.confirm, member.id), type="primary")
        for job in member.jobs:
            words = t("Stop their build") if job.kind == "build" else t("Stop their evaluation")
            button(words, f"stop {job.id}", partial(session.library.jobs.cancel, job), disabled=job.stop.is_set())
        if not member.is_admin:
            is_open = member.id == st.session_state.get("managed")
            button(t("Account"), f"manage {member.id}", partial(remember, managed=None if is_open else member.id))


def _manage(session: Session, member: Member) -> None:
    members = session.library.members

    def remove() -> None:
        members.remove(member.id)
        remember(managed=None)

    if not uses_oidc():
        _reset_form(session, member)
    elif member.is_removed:
        button(t("Let them in again"), f"readmit {member.id}", partial(members.readmit, member.id))
    if not member.is_removed and st.button(t("Remove this account"), key=f"remove {member.id}"):
        warning = t(
            "Remove {name}? Their private books, conversations and question sets are deleted for good. "
            "Their shared books and corrections stay.",
            name=md(member.name),
        )
        st.warning(warning)
        with st.container(horizontal=True):
            button(t("Yes, remove it"), f"really remove {member.id}", remove, type="primary")
            st.button(t("Cancel"))


def _reset_form(session: Session, member: Member) -> None:
    name = f"reset {member.id}"

    def reset() -> None:
        session.library.members.reset_password(member.id, st.session_state[f"{name} password"])
        remember(managed=None, **{"password set for": member.id})

    with st.form(name, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        words = t("A new password, which lets them in again") if member.is_removed else t("A new password for them")
        st.text_input(words, type="password", key=f"{name} password", autocomplete="new-password")
        st.form_submit_button(t("Set the password"), on_click=attempt, args=(name, reset))
    show_failure(name)
