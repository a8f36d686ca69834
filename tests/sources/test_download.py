"""Downloads, against a loopback server that every request is sent to."""

from functools import partial

import httpx
import pytest

from core.base import limits
from core.base.errors import InputError
from core.sources import catalogue, download
from support.files import aozora, zipped
from support.scripted import Raw

SITE = "https://www.aozora.gr.jp"
BOOK = Raw(200, zipped({"a.txt": aozora("　峠を越えた。").encode("cp932")}))


@pytest.fixture
def site(server, monkeypatch, tmp_path):
    class ToLoopback(httpx.HTTPTransport):
        def handle_request(self, request):
            server.hosts.append(request.url.host)
            address = request.url.copy_with(scheme="http", host="127.0.0.1", port=server.port)
            return super().handle_request(httpx.Request(request.method, address, extensions=request.extensions))

    server.hosts, server.pages = [], {}
    server.reply = lambda request: server.pages.get(request.path, Raw(404, b""))
    monkeypatch.setattr(download, "client", partial(download.client, ToLoopback()))
    monkeypatch.setattr(catalogue, "cache_file", lambda: tmp_path / "catalogue.zip")
    return server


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
def test_no_other_host_is_contacted_even_by_redirect(library, site, url):
    site.pages["/a.zip"] = Raw(302, b"", {"Location": url})
    for address in (url, f"{SITE}/a.zip"):
        assert "Only addresses on" in str(library.add(address)[0].error)
    assert site.hosts == ["www.aozora.gr.jp"]


def test_size_time_and_errors_are_bounded(library, site, monkeypatch):
    site.pages["/huge.zip"] = Raw(200, b"", {"Content-Length": str(limits.FILE_BYTES + 1)})
    site.pages["/loop.zip"] = Raw(302, b"", {"Location": "/loop.zip"})
    site.pages["/slow.zip"] = BOOK
    monkeypatch.setattr(download, "TOTAL_SECONDS", -1)
    for name, cause in {"huge": "100 MB", "loop": "redirected", "slow": "too long", "absent": "404"}.items():
        assert cause in str(library.add(f"{SITE}/{name}.zip")[0].error)


def test_the_catalogue_is_searched_by_title_reading_and_author(site):
    rows = f"""作品ID,作品名,作品名読み,副題,文字遣い種別,作品著作権フラグ,\
姓,名,姓読み,名読み,役割フラグ,テキストファイルURL
1,峠の茶屋,とうけのちやや,,新字新仮名,なし,鈴木,花子,すずき,はなこ,翻訳者,{SITE}/1.zip
1,峠の茶屋,とうけのちやや,,新字新仮名,なし,山田,太郎,やまだ,たろう,著者,{SITE}/1.zip
2,峠の雪,とうけのゆき,,新字新仮名,あり,山田,太郎,やまだ,たろう,著者,https://other.test/2.zip
3,峠の雨,とうけのあめ,,新字新仮名,なし,山田,太郎,やまだ,たろう,著者,
"""
    path = catalogue.URL.removeprefix(SITE)
    site.pages[path] = Raw(200, zipped({"list.csv": rows.encode("utf-8-sig")}))
    catalogue.download_catalogue()
    site.pages[path] = Raw(200, zipped({"list.csv": "a,b\n1,2"}))
    with pytest.raises(InputError, match="not in the form"):
        catalogue.download_catalogue()
    for query in ("峠", "トウケ", "山田 太郎", "すずき"):
        assert [(work.title, work.author) for work in catalogue.search_catalogue(query)] == [("峠の茶屋", "山田 太郎")]
