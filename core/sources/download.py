"""Fetching from Aozora Bunko and Project Gutenberg, and from nowhere else."""

import re
import time
from urllib.parse import unquote, urljoin, urlsplit

import httpx

from ..base import limits
from ..base.errors import InputError

AOZORA = ("www.aozora.gr.jp", "aozora.gr.jp")
GUTENBERG = ("www.gutenberg.org", "gutenberg.org")
SILENCE_SECONDS, TOTAL_SECONDS = 20, 180
REDIRECTS = 5


def client(transport: httpx.BaseTransport | None = None) -> httpx.Client:
    def check(request: httpx.Request) -> None:  # also called for each redirect
        request.url = httpx.URL(allowed(str(request.url)))

    return httpx.Client(
        timeout=SILENCE_SECONDS,
        headers={"User-Agent": "Yomitoki"},
        follow_redirects=True,
        max_redirects=REDIRECTS,
        event_hooks={"request": [check]},
        transport=transport,
    )


def fetch_book(url: str) -> tuple[bytes, str]:
    """The file that a card, a book's page or a direct address leads to, and its name."""
    parts = urlsplit(allowed(url))
    if parts.hostname in AOZORA and re.fullmatch(r"/cards/\d+/card\d+\.html", parts.path):
        page = fetch(url).decode("utf-8", "replace")
        links = re.findall(r"""href=["']([^"']*files/[^"']+\.(?:zip|html))["']""", page)
        links = [link for link in links if not re.search("_(ttz|ebk)", link)]
        if not links:
            raise InputError("That card has no text file on Aozora Bunko itself.")
        url = urljoin(url, min(links, key=lambda link: (not link.endswith(".zip"), "ruby" not in link)))
    elif parts.hostname in GUTENBERG and (number := re.fullmatch(r"/ebooks/(\d+)/?", parts.path)):
        url = f"https://{GUTENBERG[0]}/cache/epub/{number[1]}/pg{number[1]}.txt"
    elif not re.search(r"\.(zip|txt|x?html?|epub3?|pdf)\b", parts.path) or "index_pages" in parts.path:
        raise InputError("That address is not a book's card, page or file.")
    return fetch(url), unquote(urlsplit(url).path.rpartition("/")[2])


def allowed(url: str) -> str:
    """The address rebuilt from its checked parts, so that no parser can read another host into it."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or parts.netloc.lower() not in AOZORA + GUTENBERG:
        raise InputError("Only addresses on aozora.gr.jp and gutenberg.org can be added.")
    return parts._replace(scheme="https", netloc=parts.netloc.lower(), fragment="").geturl()


def fetch(url: str) -> bytes:
    deadline = time.monotonic() + TOTAL_SECONDS
    try:
        with client() as http, http.stream("GET", allowed(url)) as response:
            if not response.is_success:
                raise InputError("The site answered with error {status}.", status=response.status_code)
            return _body(response, deadline)
    except httpx.TimeoutException:
        raise InputError("The site took too long to answer.") from None
    except httpx.TooManyRedirects:
        raise InputError("The site redirected too many times.") from None
    except (httpx.HTTPError, httpx.InvalidURL):
        raise InputError("The site cannot be reached. Check the network.") from None


def _body(response: httpx.Response, deadline: float) -> bytes:
    declared = response.headers.get("content-length", "")
    limits.check_file(int(declared) if declared.isdigit() else 0)
    data = bytearray()
    for piece in response.iter_bytes():
        data += piece
        limits.check_file(len(data))
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("too slow")
    return bytes(data)
