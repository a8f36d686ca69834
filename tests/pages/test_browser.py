"""The installed command, in Chromium."""

import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from core.samples import STORIES
from support import COMMAND, JAPANESE, free_port, lacking, listening, wait_for
from support.files import TRICKY_BOOK, TRICKY_NAME, TRICKY_TITLE

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
NODE_ON_SCREEN = """(label) => {
    const box = document.querySelector('.network'), corner = box.getBoundingClientRect();
    const node = box.network.body.data.nodes.get().find((node) => node.label === label);
    const point = box.network.canvasToDOM(box.network.getPosition(node.id));
    return [corner.x + point.x, corner.y + point.y];
}"""
expect.set_options(timeout=90_000)


@pytest.fixture
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path or lacking("Chromium on the PATH"), args=FLAGS)


@pytest.fixture
def start(capfd):
    running = []

    def start_app():
        port = free_port()
        environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
        running.append(subprocess.Popen([COMMAND, "--port", str(port)], env=environment))
        wait_for(lambda: listening(port))
        return f"http://localhost:{port}"

    yield start_app
    for process in running:
        process.kill()
        process.wait()
    assert "Traceback" not in "".join(capfd.readouterr())


@pytest.fixture
def visit(browser):
    """Opens a tab, and fails the test if any tab meets an error, a dialog or another host."""
    surprises = []

    def watch(request, address):
        parts = urlsplit(request.url)
        if (parts.scheme.startswith("http") and parts.netloc != urlsplit(address).netloc) or parts.path == "/x.png":
            surprises.append(request.url)

    def open_tab(address, **context):
        tab = browser.new_context(**{"viewport": {"width": 1400, "height": 900}, "locale": "en"} | context).new_page()
        tab.set_default_timeout(90_000)
        tab.on("request", lambda request: watch(request, address))
        tab.on("pageerror", surprises.append)
        tab.on("dialog", surprises.append)
        tab.goto(address)
        return tab

    yield open_tab
    assert surprises == []


def go(tab, name):
    tab.get_by_test_id("stSidebar").get_by_role("link", name=name).click()


def ask(tab, question):
    tab.get_by_test_id("stChatInputTextArea").fill(question)
    tab.get_by_test_id("stChatInputSubmitButton").click()


def test_upload_graph_ask_and_read(either_store, start, visit):
    first, second = start(), start()
    tab = visit(f"{first}/Library")
    book = {"name": "見本.txt", "mimeType": "text/plain", "buffer": STORIES[0].read_text("utf-8").encode("cp932")}
    tab.locator("input[type=file]").set_input_files(book)
    expect(tab.locator(".title")).to_have_text(JAPANESE)

    go(tab, "Graph")
    expect(tab.locator(".network canvas")).to_be_visible()
    expect(tab.get_by_text("Who is who")).to_be_attached()
    tab.mouse.click(*tab.evaluate(NODE_ON_SCREEN, "源蔵"))
    expect(tab.get_by_text("also: 源さん")).to_be_visible()
    tab.get_by_role("button", name="Every passage").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="CSV").click()
    assert "番頭の源蔵" in Path(download.value.path()).read_text("utf-8-sig")

    go(tab, "Ask")
    ask(tab, "修平は源蔵からいくら借りましたか？")
    expect(tab.locator(".panel.answer mark")).to_contain_text("十五円")
    expect(tab.locator(".panel.triples .triple").first).to_be_visible()
    expect(tab.locator(".panel.passages .quote").first).to_be_visible()
    tab.locator(".panel.answer a").click()
    expect(tab.locator(".page mark", has_text="十五円")).to_be_in_viewport()
    go(tab, "Ask")
    expect(tab.locator(".question")).to_have_count(1)

    # Another process, from a cold start and a direct link, in the browser's language.
    other = visit(f"{second}/Read", locale="ja")
    expect(other.locator(".page")).to_contain_text("岬の宿")
    expect(other.get_by_text("この章の登場人物")).to_be_visible()


def test_text_from_a_book_stays_text(library, start, visit, tmp_path):
    book = library.add("a.md", data=TRICKY_BOOK)[0].book.id
    library.corrections(library.view(book)).rename(library.graph(book).by_form["Anna"], TRICKY_NAME)
    tab = visit(start())
    ask(tab, f"What did Anna say to Ben? {TRICKY_TITLE}")
    expect(tab.locator(".question")).to_contain_text(TRICKY_TITLE)
    expect(tab.locator(".panel.passages")).to_contain_text("<script>alert(1)</script> costs $5 or $6.")
    for page, expected in (("Library", TRICKY_TITLE), ("Read", "![x](http://localhost/x.png)"), ("Graph", TRICKY_NAME)):
        go(tab, page)
        expect(tab.get_by_test_id("stMain")).to_contain_text(expected)
    assert TRICKY_TITLE in tab.get_by_test_id("stSidebar").inner_text().replace("\u2060", "")

    (tmp_path / "graph.html").write_text(library.view(book).export("html"), "utf-8")
    exported = visit((tmp_path / "graph.html").as_uri())
    expect(exported.locator("h1")).to_have_text(TRICKY_TITLE)
    expect(exported.locator("canvas")).to_be_visible()
