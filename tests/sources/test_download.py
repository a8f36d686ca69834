"""Downloads, against a loopback server that stands for both sites."""

import threading
from contextlib import closing
from socketserver import StreamRequestHandler, TCPServer

import pytest

from core.base import limits
from core.base.errors import InputError
from core.base.settings import load_settings
from core.library.api import Library
from core.sources import aozora_catalogue, download
from support import free_port
from support.files import zipped
from support.scripted import Raw, Scripted
from support.site import BOOK, SITE, catalogue_of


@pytest.fixture
def library(site):
    return Library()


def test_a_card_leads_to_its_text(library, site):
    site.pages["/cards/000001/card2.html"] = Raw(200, b'<a href="./files/2_3.html"></a><a href="./files/2_ruby_3.zip">')
    site.pages["/cards/000001/files/2_ruby_3.zip"] = BOOK
    (added,) = library.add(f"{SITE}/cards/000001/card2.html")
    assert (added.book.title, added.book.source) == ("峠の茶屋", f"{SITE}/cards/000001/card2.html")


def test_a_gutenberg_page_leads_to_its_text_through_a_redirect(library, site):
    site.pages["/cache/epub/7/pg7.txt"] = Raw(302, b"", {"Location": "/files/7.txt"})
    site.pages["/files/7.txt"] = Raw(200, b"The mill stood still.")
    assert library.text(library.add("https://gutenberg.org/ebooks/7")[0].book.id) == "The mill stood still."


@pytest.mark.parametrize(
    "url", ["https://other.test/a.txt", f"{SITE}@other.test/a.txt", f"{SITE}.other.test/a.txt", "file:///a.txt"]
)
def test_an_address_elsewhere_is_refused(library, site, url):
    assert "Only addresses on" in str(library.add(url)[0].error) and site.requests == []


def test_a_redirect_to_another_site_is_not_followed(library, site):
    with closing(Scripted()) as other:
        site.pages["/a.zip"] = Raw(302, b"", {"Location": f"{other.url}/a.txt"})
        assert "another site" in str(library.add(f"{SITE}/a.zip")[0].error) and other.requests == []


def test_a_download_goes_through_the_proxy(site, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{site.port}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "")
    beyond = f"http://127.0.0.1:{free_port()}"
    site.pages[f"{beyond}/a.zip"] = BOOK
    assert Library(aozora_url=beyond).add(f"{SITE}/a.zip")[0].book.title == "峠の茶屋"


class SocksProxy(StreamRequestHandler):
    """It agrees to any IPv4 address without a password, and then answers in the site's place."""

    def handle(self):
        _, method_count = self.rfile.read(2)
        self.rfile.read(method_count)
        self.wfile.write(b"\x05\x00")
        granted = b"\x05\x00\x00\x01" + bytes(6)
        self.rfile.read(len(granted))
        self.wfile.write(granted)
        while self.rfile.readline().strip():
            pass
        self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\nBy way of SOCKS.")


def test_a_download_goes_through_a_socks_proxy(monkeypatch):
    for name in ("http_proxy", "no_proxy"):
        monkeypatch.setenv(name, "")
        monkeypatch.setenv(name.upper(), "")
    with TCPServer(("127.0.0.1", 0), SocksProxy) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        assert download.fetch("/a.txt", f"http://127.0.0.1:{free_port()}") == b"By way of SOCKS."


def test_size_time_and_errors_are_bounded(library, site, monkeypatch):
    site.pages["/huge.zip"] = Raw(200, b"", {"Content-Length": str(limits.FILE_BYTES + 1)})
    site.pages["/loop.zip"] = Raw(302, b"", {"Location": "/loop.zip"})
    site.pages["/slow.zip"] = BOOK
    monkeypatch.setattr(download, "TOTAL_SECONDS", -1)
    for name, cause in {"huge": "100 MB", "loop": "redirected", "slow": "too long", "absent": "404"}.items():
        assert cause in str(library.add(f"{SITE}/{name}.zip")[0].error)


def test_the_catalogue_is_searched_by_title_reading_and_author(site):
    rows = f"""\
1,峠の茶屋,とうけのちやや,,新字新仮名,なし,鈴木,花子,すずき,はなこ,翻訳者,{SITE}/1.zip
1,峠の茶屋,とうけのちやや,,新字新仮名,なし,山田,太郎,やまだ,たろう,著者,{SITE}/1.zip
2,峠の雪,とうけのゆき,,新字新仮名,あり,山田,太郎,やまだ,たろう,著者,https://other.test/2.zip
3,峠の雨,とうけのあめ,,新字新仮名,なし,山田,太郎,やまだ,たろう,著者,
"""
    site.pages[aozora_catalogue.PATH] = catalogue_of(rows)
    aozora_catalogue.download_catalogue(load_settings())
    site.pages[aozora_catalogue.PATH] = Raw(200, zipped({"list.csv": "a,b\n1,2"}))
    with pytest.raises(InputError, match="not in the form"):
        aozora_catalogue.download_catalogue(load_settings())
    for query in ("峠", "トウケ", "山田 太郎", "すずき"):
        assert [(work.title, work.author) for work in aozora_catalogue.search_catalogue(query)] == [
            ("峠の茶屋", "山田 太郎")
        ]
