"""The sign-in's cookies. A page cannot set one that scripts cannot read, so it hands the browser a ticket for it."""

import secrets
import threading
from dataclasses import dataclass

from cachetools import TTLCache

from core.base.digests import digest
from core.facade.for_sessions import Library

BROWSER_COOKIE = "yomitoki-browser"  # tells one visitor's wrong guesses from another's
TICKET_HEADER = "x-yomitoki-ticket"  # another site's page cannot send a header of its own
TICKET_SECONDS = 300
MOST_TICKETS = 1000

_tickets: TTLCache[str, str] = TTLCache(MOST_TICKETS, TICKET_SECONDS)
_lock = threading.Lock()


@dataclass(frozen=True)
class CookieNames:
    token: str
    marker: str  # which scripts can read, to notice a sign-out in another tab


def cookie_names(library: Library) -> CookieNames:
    """Two libraries on one host share its cookies, whatever their ports."""
    name = f"yomitoki-{digest(library.store.location)}"
    return CookieNames(name, f"{name}-marker")


def marker_of(token: str) -> str:
    return digest("marker", token)


def ticket_for(token: str) -> str:
    ticket = secrets.token_urlsafe()
    with _lock:
        _tickets[ticket] = token
    return ticket


def redeem(ticket: str) -> str | None:
    """Its token, once."""
    with _lock:
        return _tickets.pop(ticket, None)
