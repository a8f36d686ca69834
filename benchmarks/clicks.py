"""The time from a click to the finished page, in Chromium, on a copy of a library."""

import argparse
import os
import shutil
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from core.library.api import Library

ROUNDS = 4
LOOKING_MS = 5000  # at the first page, before the first click
QUIET_MS = 1200  # longer than any pause within the drawing of a page
WATCH = """() => {
    const changed = () => (window.changedAt = performance.now());
    new MutationObserver(changed).observe(document.body, { childList: true, subtree: true });
    for (const event of ["click", "keydown"]) addEventListener(event, () => (window.clickedAt = changed()), true);
}"""
FINISHED = f"""() => document.querySelector('.stApp[data-test-script-state=notRunning]')
    && !document.querySelector('.status.working') && performance.now() - window.changedAt > {QUIET_MS}"""


@contextmanager
def serving(home: Path, settings: dict[str, str] | None = None) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [str(Path(sys.executable).with_name("yomitoki")), "--port", str(port)]
    environment = os.environ | (settings or {}) | {"YOMITOKI_HOME": str(home), "STREAMLIT_SERVER_HEADLESS": "true"}
    app = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    try:
        while app.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        yield f"http://localhost:{port}"
    finally:
        app.kill()


def clicks(tab: Page, question: str) -> dict[str, Callable[[], object]]:
    def page(name: str) -> Callable[[], object]:
        return tab.get_by_test_id("stSidebar").get_by_role("link", name=name).click

    def enter(box: str) -> None:
        tab.locator(box).fill(question)
        tab.keyboard.press("Enter")

    return {
        "Library": page("Library"),
        "Graph": page("Graph"),
        "Graph: family tree": tab.get_by_role("radio", name="Family tree").click,
        "Graph: who is who": tab.get_by_role("radio", name="Who is who").click,
        "Graph: network": tab.get_by_role("radio", name="Network").click,
        "Read": page("Read"),
        "Read: next page": tab.get_by_role("button", name="Next").click,
        "Read: a name": tab.locator("a.name").first.click,
        "Read: close the card": lambda: tab.keyboard.press("Escape"),
        "Compare": page("Compare"),
        "Compare: a question": lambda: enter("[data-testid=stForm] input"),
        "Evaluate": page("Evaluate"),
        "Settings": page("Settings"),
        "Ask": page("Ask"),
        "Ask: a question": lambda: enter("[data-testid=stChatInputTextArea]"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="a YOMITOKI_HOME, such as `make bench` leaves with --keep")
    parser.add_argument("book", help="the one in hand")
    parser.add_argument("question")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = Path(shutil.copytree(arguments.library, Path(folder, "home")))
        with Library(home) as library:
            for book in library.books():
                library.view(book.id)  # or the app would bring it up to date meanwhile
            library.for_local_user().reading.prefer("book", library.book(arguments.book).id)
        with serving(home) as address:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page(viewport={"width": 1400, "height": 900}, locale="en")
            tab.goto(address)
            tab.evaluate(WATCH)
            tab.get_by_test_id("stChatInputTextArea").wait_for()
            tab.wait_for_timeout(LOOKING_MS)
            times: dict[str, list[float]] = {}
            for _ in range(ROUNDS):
                for name, click in clicks(tab, arguments.question).items():
                    click()
                    tab.wait_for_function(FINISHED, polling=100)
                    times.setdefault(name, []).append(tab.evaluate("(changedAt - clickedAt) / 1000"))
    for name, (first, *later) in times.items():
        print(f"{name:<24}{statistics.median(later):.2f} s ({first:.2f} s at first)")


if __name__ == "__main__":
    main()
