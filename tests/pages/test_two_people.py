"""A shared server in real browsers. Each person has an app process of their own."""

import subprocess
import threading

from playwright.sync_api import expect

from core.samples import STORIES
from support import COMMAND, ENGLISH, JAPANESE, wait_for
from support.browser import ask, go, settle, upload

PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}


def enter(tab, way, **answers):
    tab.get_by_role("radio", name=way).click()
    for label, value in answers.items():
        tab.locator(f".st-key-{way.lower().replace(' ', '-')}-{label} input").fill(value)
    tab.get_by_test_id("stFormSubmitButton").get_by_role("button").click()
    settle(tab)


def test_two_people_share_a_server(any_store, start, browser, monkeypatch):
    monkeypatch.setenv("YOMITOKI_PASSWORD", "door")
    monkeypatch.setenv("YOMITOKI_ADMIN", "Oda")
    first = start()
    second = start()
    ann, ben = (browser.new_context(viewport={"width": 1400, "height": 900}, locale="en").new_page() for _ in "ab")
    for tab, address, name in ((ann, first, "Ann"), (ben, second, "Ben")):
        tab.goto(f"{address}/Library")
        enter(tab, "Join", shared="door", name=name, own="secret1", again="secret1")

    upload(ann, "a.txt", STORIES[0].read_bytes())
    expect(ann.locator(".title")).to_have_count(1)
    ann.get_by_text("Keep the books that I add private").click()
    settle(ann)
    upload(ann, "b.md", STORIES[1].read_bytes())
    expect(ann.locator(".title")).to_have_text([ENGLISH, JAPANESE])

    ben.reload()
    expect(ben.locator(".title")).to_have_text([JAPANESE])
    expect(ben.get_by_text("Added by Ann · Shared")).to_be_visible()
    settle(ben)
    assert ben.get_by_role("button", name="Remove").count() == 0
    go(ben, "Ask")
    ask(ben, "Who is Tobias's wife?")
    expect(ben.locator(".panel.answer")).to_be_visible()
    assert "Agnes" not in ben.content() and ENGLISH not in ben.content()

    # Her sign-in holds at the other process, and ending it there clears her first tab too.
    other = ann.context.new_page()
    other.goto(second)
    other.get_by_role("button", name="Sign out Ann").click()
    expect(ann.get_by_text("New here?")).to_be_visible()
    enter(ann, "Sign in", name="ann", own="secret1")

    # A click in a tab that has been signed out does nothing.
    ann.get_by_role("button", name="Remove").first.click()
    for name in ("Ann", "Oda"):
        subprocess.run([COMMAND, "password", name], input=b"secret2\n", check=True)
    ann.get_by_role("button", name="Yes, remove it").click()
    expect(ann.get_by_text("You have been signed out.")).to_be_visible()
    ann.reload()
    expect(ann.get_by_text("You have been signed out.")).to_be_visible()
    enter(ann, "Sign in", name="ann", own="secret2")
    expect(ann.locator(".title")).to_have_count(2)

    ben.get_by_role("button", name="Sign out Ben").click()
    enter(ben, "Sign in", name="Oda", own="secret2")
    go(ben, "Library")
    ben.get_by_role("button", name="Remove").click()
    ben.get_by_role("button", name="Yes, remove it").click()
    expect(ben.locator(".title")).to_have_count(0)
    ann.reload()
    expect(ann.locator(".title")).to_have_text([ENGLISH])


def test_the_guard_is_seen_and_set_on_a_phone(samples, start, visit):
    book = samples.book(ENGLISH)
    tab = visit(f"{start()}/Read?book={book.id}", **PHONE)
    in_hand = tab.locator(".st-key-top button").first
    flag = tab.get_by_role("link", name="⚑").nth(1)
    expect(in_hand).to_contain_text(f"No guard · {ENGLISH}")
    assert float(flag.evaluate("flag => getComputedStyle(flag).opacity")) > 0.5
    flag.tap()
    expect(in_hand).to_contain_text("Guarded at")
    expect(in_hand).to_be_in_viewport(ratio=1)
    settle(tab)
    in_hand.tap()
    tab.get_by_test_id("stPopoverBody").get_by_role("combobox").tap()
    tab.get_by_role("option", name="The end").tap()
    expect(in_hand).to_contain_text("No guard")


def test_a_flag_holds_while_the_page_follows_other_work_and_can_be_undone(model, samples, start, visit):
    release = threading.Event()
    book = samples.book(ENGLISH).id
    model.reply = lambda request: release.wait(120) and None
    tab = visit(f"{start()}/Library")
    tab.get_by_role("button", name="Build graph").first.click()
    tab.get_by_role("button", name="Build with").click()
    wait_for(lambda: model.requests)
    tab.get_by_role("link", name="Read").nth(1).click()
    tab.get_by_role("link", name="⚑").nth(1).click()
    expect(tab.get_by_role("button", name="Undo")).to_be_visible()
    tab.wait_for_timeout(3000)  # several turns of the progress bar, each of which sends every control's value
    assert book in samples.for_local_user().reading.guards()
    tab.get_by_role("button", name="Undo").click()
    wait_for(lambda: not samples.for_local_user().reading.guards())
    release.set()


def test_two_app_processes_are_one_server(any_store, model, start, visit, tmp_path, monkeypatch):
    monkeypatch.setenv("YOMITOKI_CONCURRENCY", "4")  # the cancelled build's request is still on its way
    release = threading.Event()
    model.reply = lambda request: release.wait(240) and None
    here = visit(f"{start()}/Library")
    other_machine = {} if any_store == "sqlite" else {"YOMITOKI_HOME": str(tmp_path / "other")}
    there = visit(f"{start(**other_machine)}/Library")
    here.get_by_role("button", name="Load two sample stories").click()
    expect(here.locator(".title")).to_have_text([JAPANESE, ENGLISH])

    def build_here(place, title):
        sent = len(model.requests)
        settle(here)
        here.get_by_role("button", name="Build graph").nth(place).click()
        here.get_by_role("button", name="Build with").click()
        wait_for(lambda: len(model.requests) > sent)
        there.reload()
        expect(there.get_by_test_id("stSidebar").get_by_text(f"Building the graph of {title}")).to_be_visible()

    build_here(0, JAPANESE)
    there.get_by_role("button", name="Cancel").click()
    expect(here.get_by_text("Building the graph")).to_have_count(0)
    build_here(1, ENGLISH)
    start.processes[0].kill()
    release.set()
    expect(there.get_by_text("Built 1 of 1 parts.")).to_be_visible(timeout=120_000)
