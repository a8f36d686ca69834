"""What the web server refuses before any page runs."""

from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

from core.library.api import Library
from support.browser import go, settle

FROM_ELSEWHERE = [
    {"X-Forwarded-For": "192.0.2.1"},
    {"Forwarded": "for=192.0.2.1"},
    {"Host": "books.example"},
    {"Origin": "https://books.example"},
]


def status(address, **headers):
    return httpx2.get(address, headers=headers, trust_env=False, timeout=60).status_code


@pytest.mark.parametrize(("password", "expected"), [("", 403), ("door", 200)])
def test_a_forwarded_request_needs_sign_in(start, monkeypatch, password, expected):
    monkeypatch.setenv("YOMITOKI_PASSWORD", password)
    address = start()
    assert [status(address, **headers) for headers in ({}, *FROM_ELSEWHERE)] == [200] + [expected] * 4


def test_downloads_need_the_cookie_and_no_script_can_read_it(samples, start, browser, monkeypatch):
    monkeypatch.setenv("YOMITOKI_PASSWORD", "door")
    monkeypatch.setenv("YOMITOKI_ADMIN", "Oda")
    accounts = Library().accounts
    accounts.reset_password("Oda", "secret1")
    address = start()
    tab = browser.new_context(viewport={"width": 1400, "height": 900}, locale="en").new_page()
    tab.goto(f"{address}/Library?way=upkeep")
    tab.get_by_label("Your name").fill("Oda")
    tab.get_by_label("Your own password", exact=True).fill("secret1")
    tab.get_by_test_id("stFormSubmitButton").get_by_role("button").click()
    tab.get_by_role("button", name="Make a backup").click()
    with tab.expect_download() as backup:
        tab.get_by_role("link", name="Download the backup").click()
    assert Path(backup.value.path()).read_bytes().startswith(b"SQLite")
    tab.reload()
    settle(tab)
    go(tab, "Graph")
    tab.get_by_role("button", name="Export").click()
    with tab.expect_download() as export:
        tab.get_by_role("button", name="GraphML").click()
    assert "<graphml" in Path(export.value.path()).read_text("utf-8")

    (cookie,) = [one for one in tab.context.cookies() if accounts.sign_ins.user_id_of(one["value"])]
    assert cookie["httpOnly"] and cookie["value"] not in tab.evaluate("document.cookie") + tab.content()
    member = f"{cookie['name']}={accounts.join('door', 'Ann', 'secret1')}"
    assert [status(backup.value.url), status(export.value.url), status(backup.value.url, Cookie=member)] == [403] * 3
    expect(tab.get_by_role("button", name="Sign out Oda")).to_be_visible()
