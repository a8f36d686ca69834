"""Who is there. A library that others can reach shows nothing until they have signed in."""

from contextlib import suppress
from functools import partial

import streamlit as st

from core.base.errors import InputError, StoreError
from core.base.user import LOCAL_USER, User
from core.facade.for_sessions import Library, Visitor, is_loopback

from .. import ASSETS
from ..common.actions import attempt, show_error, show_failure
from ..common.inputs import kept, pills
from ..common.session import remember
from ..common.translation import t
from ..web.cookies import BROWSER_COOKIE, cookie_names, marker_of, ticket_for
from ..web.gate import COOKIE_ROUTE
from ..web.sign_in_method import uses_oidc

SCRIPT = (ASSETS / "cookie.js").read_text("utf-8")
FORM_WIDTH = 420


def require_sign_in(library: Library) -> User:
    """For anyone who is not let in, the page stops here."""
    if uses_oidc():
        if user_id := _vouched_for(library):
            return library.accounts.user(user_id)
    elif library.settings.password:
        if user_id := _signed_in(library):
            return library.accounts.user(user_id)
        _door(library)
    elif is_loopback(st.get_option("server.address")):
        return LOCAL_USER
    else:
        st.error(t("Serving beyond localhost needs sign-in. Set YOMITOKI_PASSWORD, or set up OIDC."))
    return st.stop()


def sign_out(library: Library) -> None:
    library.accounts.sign_ins.end(_token(library))
    if uses_oidc():
        st.logout()
    st.session_state.clear()
    st.query_params.clear()
    remember(signed_out=True)


def keep_signed_in(token: str) -> None:
    """Nothing of whoever used this tab before is kept."""
    st.session_state.clear()
    remember(token=token)


def _token(library: Library) -> str:
    return str(st.session_state.get("token") or st.context.cookies.get(cookie_names(library).token, ""))


def _vouched_for(library: Library) -> str | None:
    """They get a cookie of ours too, by which their downloads and uploads are known."""
    if not st.user.get("is_logged_in"):
        st.title("Yomitoki", anchor=False)
        st.button(t("Sign in"), type="primary", on_click=st.login)
        return None
    claims = (st.user.get(name) or "" for name in ("iss", "sub", "name"))
    email = st.user.get("email") if st.user.get("email_verified") is True else ""
    try:
        user_id = library.accounts.vouched_for(*map(str, (*claims, email)))
    except InputError as refusal:
        show_error(refusal.message)
        st.button(t("Use another account"), on_click=st.logout)
        return None
    sign_ins = library.accounts.sign_ins
    with suppress(StoreError):  # a read-only library can still be read
        if sign_ins.user_id_of(_token(library)) != user_id:
            remember(token=sign_ins.begin(user_id))
        _signed_in(library)
    return user_id


def _signed_in(library: Library) -> str | None:
    token = _token(library)
    if not (user_id := library.accounts.sign_ins.user_id_of(token)):
        return None
    remember(check_sign_in=partial(_check, library, token))
    marker = marker_of(token)
    has_cookie = st.context.cookies.get(cookie_names(library).marker) == marker
    tickets = st.session_state.setdefault("tickets", {})
    if marker not in tickets:
        tickets[marker] = "" if has_cookie else ticket_for(token)
    _mount_cookie(library, marker, tickets[marker])
    return user_id


def _mount_cookie(library: Library, marker: str, ticket: str) -> None:
    """With no marker, the cookie is taken away."""
    with st.container(key="unseen-cookie"):
        data = {"name": cookie_names(library).marker, "marker": marker, "ticket": ticket, "route": COOKIE_ROUTE}
        st.components.v2.component("yomitoki_cookie", js=SCRIPT)(key="cookie", data=data)


def _check(library: Library, token: str) -> None:
    if not library.accounts.sign_ins.user_id_of(token):
        raise InputError("You have been signed out.")


def _was_signed_in(library: Library) -> bool:
    """Whether a sign-in has ended without their asking. After a reload, only the marker is left to show it."""
    if st.session_state.get("signed_out"):
        return False
    has_marker = st.context.cookies.get(cookie_names(library).marker) == marker_of(_token(library))
    return has_marker or "check_sign_in" in st.session_state


def _door(library: Library) -> None:
    if _was_signed_in(library):
        remember(sign_in_ended=True)
    st.session_state.pop("check_sign_in", None)
    if st.session_state.get("signed_out"):
        _mount_cookie(library, "", "")
    accounts = library.accounts
    with st.container(width=FORM_WIDTH):
        st.title("Yomitoki", anchor=False)
        if st.session_state.get("sign_in_ended"):
            st.info(t("You have been signed out."), icon=":material/logout:")
        ways = {"sign in": t("Sign in"), "join": t("Join")}
        way = pills(t("Sign in"), ways, kept("door", "sign in"), label_visibility="collapsed")
        if way == "join" and not accounts.is_open_to_join():
            st.info(t("This library takes no new people now. Ask an administrator."))
            return

        def typed(field: str) -> str:
            return str(st.session_state[f"{way} {field}"])

        def join() -> str:
            if typed("own") != typed("again"):
                raise InputError("The two passwords differ.")
            visitor = Visitor(str(st.context.ip_address or ""), str(st.context.cookies.get(BROWSER_COOKIE, "")))
            return accounts.join(typed("shared"), typed("name"), typed("own"), visitor)

        def enter() -> None:
            token = join() if way == "join" else accounts.sign_in(typed("name"), typed("own"))
            keep_signed_in(token)

        with st.form(way):
            if way == "join":
                _join_fields()
            else:
                _sign_in_fields(accounts.is_open_to_join())
            words = t("Join the library") if way == "join" else t("Sign in")
            st.form_submit_button(words, type="primary", on_click=attempt, args=(way, enter))
        show_failure(way)


def _sign_in_fields(may_join: bool) -> None:
    st.text_input(t("Your name"), key="sign in name", autocomplete="username")
    st.text_input(t("Your own password"), type="password", key="sign in own", autocomplete="current-password")
    if may_join:
        st.caption(t("New here? Choose Join. If you have forgotten your password, ask an administrator."))
    else:
        st.caption(t("If you have forgotten your password, ask an administrator."))


def _join_fields() -> None:
    st.text_input(t("The library's password"), type="password", key="join shared", autocomplete="off")
    st.caption(t("Whoever invited you has it. You need it only this once."))
    st.text_input(t("Your name"), key="join name", autocomplete="username")
    st.text_input(t("Choose your own password"), type="password", key="join own")
    st.text_input(t("Type it again"), type="password", key="join again")
