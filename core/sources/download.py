"""Fetching from Aozora Bunko and a mirror of Project Gutenberg. An address names the book, and a setting the site."""

import re
import ssl
import time
from urllib.parse import unquote, urljoin, urlsplit

import httpx2

from ..base import limits
from ..base.errors import InputError
from ..base.settings import Settings
from ..formats.cleanup.login_pages import refuse_login_page

AOZORA = ("www.aozora.gr.jp", "aozora.gr.jp")
GUTENBERG = ("www.gutenberg.org", "gutenberg.org")
GUTENBERG_BOOK = re.compile(r"/(?:ebooks|etext|files|cache/epub)/(\d+)(?:[./]|$)")
FILE = re.compile(r"\.(zip|txt|x?html?|epub3?|pdf)\b")
WEB_SCHEMES = ("http", "https")
SILENCE_SECONDS = 20
TOTAL_SECONDS = 180
REDIRECTS = 5


def fetch_book(url: str, settings: Settings) -> tuple[bytes, str]:
    """The file that a card, a book's page or a direct address leads to, and its name."""
    parts = urlsplit(allowed(url))
    site = settings.aozora_url
    path = parts.path
    if parts.hostname in GUTENBERG and (number := GUTENBERG_BOOK.match(path)):
        site = settings.gutenberg_url
        path = f"/cache/epub/{number[1]}/pg{number[1]}.txt"
    elif parts.hostname in AOZORA and re.fullmatch(r"/cards/\d+/card\d+\.html", path):
        card = fetch(path, site)
        path = _text_path(parts.geturl(), card)
    elif parts.hostname in GUTENBERG or not FILE.search(path) or "index_pages" in path:
        raise InputError("That address is not a book's card, page or file.")
    return fetch(path, site), unquote(path.rpartition("/")[2])


def _text_path(card: str, data: bytes) -> str:
    """Of the files that a card links to, a zip is best, and of those one with ruby."""
    page = data.decode("utf-8", "replace")
    links: list[str] = re.findall(r"""href=["']([^"']*files/[^"']+\.(?:zip|html))["']""", page)
    links = [urljoin(card, link) for link in links if not re.search("_(ttz|ebk)", link)]
    links = [link for link in links if urlsplit(link).hostname in AOZORA]
    if not links:
        refuse_login_page(data)
        raise InputError("That card has no text file on Aozora Bunko itself.")
    best = min(links, key=lambda link: (not link.endswith(".zip"), "ruby" not in link))
    return urlsplit(best).path


def allowed(url: str) -> str:
    """The address rebuilt from its checked parts, so that no parser can read another host into it."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in WEB_SCHEMES or parts.netloc.lower() not in AOZORA + GUTENBERG:
        raise InputError("Only addresses on aozora.gr.jp and gutenberg.org can be added.")
    return parts._replace(scheme="https", netloc=parts.netloc.lower(), fragment="").geturl()


def fetch(path: str, site: str) -> bytes:
    deadline = time.monotonic() + TOTAL_SECONDS
    host = urlsplit(site).hostname or ""
    try:
        with _client(site) as http, http.stream("GET", site + path) as response:
            if not response.is_success:
                raise InputError("{host} answered with error {status}.", host=host, status=response.status_code)
            return _body(response, deadline)
    except httpx2.TimeoutException:
        raise InputError("{host} took too long to answer.", host=host) from None
    except httpx2.TooManyRedirects:
        raise InputError("{host} redirected too many times.", host=host) from None
    except httpx2.ProxyError as error:
        raise InputError("The proxy refused the download: {reason}", reason=str(error)) from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        if _is_untrusted(error):
            raise InputError(
                "The certificate of {host} is not trusted. Behind a proxy, set SSL_CERT_FILE to the proxy's.", host=host
            ) from None
        raise InputError("{host} cannot be reached. Check the network, and any proxy.", host=host) from None


def _is_untrusted(error: BaseException | None) -> bool:
    """By the kind of its cause, since Windows and macOS each word it in their own way."""
    while error is not None and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _client(site: str) -> httpx2.Client:
    """It goes through the proxy that the environment or the system names."""
    home = httpx2.URL(site)

    def stay(request: httpx2.Request) -> None:  # also called for each redirect
        is_home = (request.url.host, request.url.port) == (home.host, home.port)
        if not is_home or request.url.scheme not in WEB_SCHEMES:
            raise InputError("{host} redirected to another site, which was not followed.", host=home.host)
        request.url = request.url.copy_with(scheme=home.scheme)

    try:
        return httpx2.Client(
            timeout=SILENCE_SECONDS,
            headers={"User-Agent": "Yomitoki"},
            follow_redirects=True,
            max_redirects=REDIRECTS,
            event_hooks={"request": [stay]},
        )
    except (ValueError, OSError, httpx2.InvalidURL):
        raise InputError("HTTPS_PROXY, ALL_PROXY, NO_PROXY or SSL_CERT_FILE is not valid.") from None


def _body(response: httpx2.Response, deadline: float) -> bytes:
    declared = response.headers.get("content-length", "")
    limits.check_file(int(declared) if declared.isdigit() else 0)
    data = bytearray()
    for piece in response.iter_bytes():
        data += piece
        limits.check_file(len(data))
        if time.monotonic() > deadline:
            raise httpx2.ReadTimeout("too slow")
    return bytes(data)
