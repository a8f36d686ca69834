"""Every request passes here. Pages check the sign-in themselves, but downloads and uploads are not pages."""

import secrets
from urllib.parse import urlsplit

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from core.base.errors import YomitokiError
from core.base.user import LOCAL_USER, User
from core.facade.for_sessions import SIGN_IN_SECONDS, Library, is_loopback

from ..common.session import shared_library
from . import cookies
from .sign_in_method import needs_sign_in

COOKIE_ROUTE = "sign-in-cookie"
BACKUP_ROUTE = "backup-file"
FILE_ROUTES = ("media/", "_stcore/upload_file")
FORWARDING_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")
FORBIDDEN = 403
NO_CONTENT = 204
NOT_FROM_HERE = (
    "This request came through a proxy, or from another machine, and Yomitoki has no sign-in. "
    "Set YOMITOKI_PASSWORD, or set up OIDC.\n\n"
    "プロキシや別のコンピューターから使うには、サインインが必要です。YOMITOKI_PASSWORD か OIDC を設定してください。\n"
)


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        response = await run_in_threadpool(_own_response, request)
        if response is None:
            await self._app(scope, receive, _naming_the_browser(request, send))
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await response(scope, receive, send)


def _own_response(request: HTTPConnection) -> Response | None:
    """None lets Streamlit answer."""
    base = st.get_option("server.baseUrlPath").strip("/")
    route = request.scope["path"].lstrip("/").removeprefix(base).lstrip("/")
    try:
        if _is_from_elsewhere(request) and not needs_sign_in():
            return PlainTextResponse(NOT_FROM_HERE, FORBIDDEN)
        if route == COOKIE_ROUTE:
            return _set_cookies(request, shared_library())
        if route != BACKUP_ROUTE and not route.startswith(FILE_ROUTES):
            return None
        user = _user_of(request, shared_library())
        if user is None:
            return PlainTextResponse("Sign in first.", FORBIDDEN)
        return _backup(shared_library(), user) if route == BACKUP_ROUTE else None
    except YomitokiError:  # the page says what is wrong, to those who may know
        return PlainTextResponse("The library cannot be opened.", FORBIDDEN)


def _is_from_elsewhere(request: HTTPConnection) -> bool:
    """A proxy on this machine connects from here, but adds a header or passes on a name that is not ours."""
    headers = request.headers
    addresses = [f"//{headers.get('host', '')}", *headers.getlist("origin")]
    is_forwarded = any(name.startswith(FORWARDING_HEADERS) for name in headers)
    return is_forwarded or not all(map(_names_this_machine, addresses))


def _names_this_machine(address: str) -> bool:
    try:
        return is_loopback(urlsplit(address).hostname)
    except ValueError:
        return False


def _user_of(request: HTTPConnection, library: Library) -> User | None:
    if not needs_sign_in():
        return LOCAL_USER
    token = request.cookies.get(cookies.cookie_names(library).token, "")
    user_id = library.accounts.sign_ins.user_id_of(token)
    return library.accounts.user(user_id) if user_id else None


def _set_cookies(request: HTTPConnection, library: Library) -> Response:
    token = cookies.redeem(request.headers.get(cookies.TICKET_HEADER, ""))
    if token is None:
        return Response(status_code=FORBIDDEN)
    names = cookies.cookie_names(library)
    is_secure = request.headers.get("origin", "").startswith("https:")  # the browser knows, whatever a proxy hides
    response = Response(status_code=NO_CONTENT)
    response.set_cookie(names.token, token, SIGN_IN_SECONDS, secure=is_secure, httponly=True)
    response.set_cookie(names.marker, cookies.marker_of(token), SIGN_IN_SECONDS, secure=is_secure)
    return response


def _backup(library: Library, user: User) -> Response:
    path = library.for_user(user).maintenance.finished_backup()
    if path is None:
        return PlainTextResponse("There is no backup for you to download. Make one on the Library page.", FORBIDDEN)
    return FileResponse(path, filename=path.name, headers={"Cache-Control": "no-store"})


def _naming_the_browser(request: HTTPConnection, send: Send) -> Send:
    if cookies.BROWSER_COOKIE in request.cookies or "text/html" not in request.headers.get("accept", ""):
        return send

    async def send_with_cookie(message: Message) -> None:
        if message["type"] == "http.response.start":
            cookie = f"{cookies.BROWSER_COOKIE}={secrets.token_hex()}; Path=/; HttpOnly; SameSite=Lax"
            MutableHeaders(scope=message).append("set-cookie", cookie)
        await send(message)

    return send_with_cookie
