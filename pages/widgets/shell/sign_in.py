"""Who is there. A library that others can reach shows nothing until they have signed in."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.base.errors import InputError
from core.base.types import digest
from core.library import SIGN_IN_SECONDS, Library, is_loopback

from .. import ASSETS
from ..common.actions import attempt, show_failure
from ..common.inputs import kept, pills
from ..common.language import t
from ..common.session import remember

SCRIPT = (ASSETS / "cookie.js").read_text("utf-8")


def uses_oidc() -> bool:
    return st.secrets.load_if_toml_exists() and "auth" in st.secrets


def require_sign_in(library: Library) -> str:
    """The person's identity, which is empty on a private library. For anyone else the page stops here."""
    if uses_oidc():
        if st.user.get("is_logged_in"):
            claims = (st.user.get(name) or "" for name in ("iss", "sub", "name"))
            email = st.user.get("email") if st.user.get("email_verified") is True else ""
            return library.accounts.vouched_for(*map(str, (*claims, email)))
        st.title("Yomitoki", anchor=False)
        st.button(t("Sign in"), type="primary", on_click=st.login)
    elif library.settings.password:
        if person := _signed_in(library):
            return person
        _door(library)
    elif is_loopback(st.get_option("server.address")):
        return ""
    else:
        st.error(t("Serving beyond localhost needs sign-in. Set YOMITOKI_PASSWORD, or set up OIDC."))
    return st.stop()


def sign_out(library: Library) -> None:
    if uses_oidc():
        st.logout()
    else:
        library.accounts.sign_ins.end(_token(library))
    st.session_state.clear()
    st.query_params.clear()
    remember(signed_out=True)


def keep_signed_in(token: str) -> None:
    """Nothing of whoever used this tab before is kept."""
    st.session_state.clear()
    remember(token=token)


def _cookie_name(library: Library) -> str:
    """Two libraries on one host share its cookies, whatever their ports."""
    return f"yomitoki-{digest(library.store.location)}"


def _token(library: Library) -> str:
    return str(st.session_state.get("token") or st.context.cookies.get(_cookie_name(library), ""))


def _signed_in(library: Library) -> str | None:
    token = _token(library)
    if not (person := library.accounts.sign_ins.person_of(token)):
        return None
    remember(check_sign_in=partial(_check, library, token))
    is_new = st.session_state.get("token") == token
    _mount_cookie(library, token, SIGN_IN_SECONDS if is_new else None)
    return person


def _mount_cookie(library: Library, token: str, seconds: int | None) -> None:
    """With no `seconds`, it is only watched."""
    with st.container(key="unseen-cookie"):
        cookie = {"name": _cookie_name(library), "value": token, "seconds": seconds}
        st.components.v2.component("yomitoki_cookie", js=SCRIPT)(key="cookie", data=cookie)


def _check(library: Library, token: str) -> None:
    if not library.accounts.sign_ins.person_of(token):
        raise InputError("You have been signed out.")


def _door(library: Library) -> None:
    st.session_state.pop("check_sign_in", None)
    if st.session_state.get("signed_out"):
        _mount_cookie(library, "", 0)
    accounts = library.accounts
    with st.container(width=420):
        st.title("Yomitoki", anchor=False)
        ways = {"sign in": t("Sign in"), "join": t("Join")}
        way = pills(t("Sign in"), ways, kept("door", "sign in"), label_visibility="collapsed")

        def typed(field: str) -> str:
            return str(st.session_state[f"{way} {field}"])

        def join() -> str:
            if typed("own") != typed("again"):
                raise InputError("The two passwords differ.")
            return accounts.join(typed("shared"), typed("name"), typed("own"))

        enter: Callable[[], str] = join if way == "join" else lambda: accounts.sign_in(typed("name"), typed("own"))
        with st.form(way):
            _join_fields() if way == "join" else _sign_in_fields()
            words = t("Join the library") if way == "join" else t("Sign in")
            st.form_submit_button(words, type="primary", on_click=attempt, args=(way, lambda: keep_signed_in(enter())))
        show_failure(way)


def _sign_in_fields() -> None:
    st.text_input(t("Your name"), key="sign in name", autocomplete="username")
    st.text_input(t("Your own password"), type="password", key="sign in own", autocomplete="current-password")
    st.caption(t("New here? Choose Join. If you have forgotten your password, ask whoever runs this server."))


def _join_fields() -> None:
    st.text_input(t("The library's password"), type="password", key="join shared", autocomplete="off")
    st.caption(t("Whoever invited you has it. You need it only this once."))
    st.text_input(t("Your name"), key="join name", autocomplete="username")
    st.text_input(t("Choose your own password"), type="password", key="join own")
    st.text_input(t("Type it again"), type="password", key="join again")
