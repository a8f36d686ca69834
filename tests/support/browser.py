"""The installed command, and Chromium to visit it with."""

import os
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from support import COMMAND, free_port, lacking, listening, wait_for

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
NODE_ON_SCREEN = """(label) => {
    const box = document.querySelector('.network'), corner = box.getBoundingClientRect();
    const node = box.network.body.data.nodes.get().find((node) => node.label === label);
    const point = box.network.canvasToDOM(box.network.getPosition(node.id));
    return [corner.x + point.x, corner.y + point.y];
}"""
SETTLED = """() => {
    const idle = document.querySelector('.stApp[data-test-script-state=notRunning] .brand');
    window.idlePolls = idle ? (window.idlePolls ?? 0) + 1 : 0;
    return window.idlePolls > 8 && !(window.idlePolls = 0);
}"""

expect.set_options(timeout=30_000)


@pytest.fixture
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path or lacking("Chromium on the PATH"), args=FLAGS)


@pytest.fixture
def start(capfd):
    running = []

    def start_app(**settings):
        port = free_port()
        environment = os.environ | settings | {"STREAMLIT_SERVER_HEADLESS": "true"}
        running.append(subprocess.Popen([COMMAND, "--port", str(port)], env=environment))
        wait_for(lambda: listening(port))
        return f"http://localhost:{port}"

    start_app.processes = running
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
        tab.set_default_timeout(40_000)
        tab.on("request", lambda request: watch(request, address))
        tab.on("pageerror", surprises.append)
        tab.on("dialog", surprises.append)
        tab.goto(address)
        if address.startswith("http"):
            settle(tab)
        return tab

    yield open_tab
    assert surprises == []


def go(tab, name):
    tab.get_by_test_id("stSidebar").get_by_role("link", name=name).click()
    settle(tab)


def ask(tab, question):
    tab.get_by_test_id("stChatInputTextArea").fill(question)
    tab.get_by_test_id("stChatInputSubmitButton").click()
    settle(tab)


def settle(tab):
    """Waits until the page has stopped running for a moment."""
    tab.wait_for_function(SETTLED, polling=50)


def choose(tab, label, option):
    tab.get_by_role("combobox", name=label).click()
    tab.get_by_role("option", name=option).first.click()
    settle(tab)


def upload(tab, name, data):
    tab.locator("input[type=file]").first.set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
