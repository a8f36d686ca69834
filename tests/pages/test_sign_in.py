import pytest
from streamlit import config

from core.library.api import Library
from pages.widgets.shell import sign_in
from support import JAPANESE
from support.app import PAGES, App


@pytest.mark.parametrize("guard", ["password", "oidc", "nothing"])
@pytest.mark.parametrize("page", PAGES)
def test_beyond_localhost_every_page_needs_sign_in(samples, monkeypatch, page, guard):
    config.set_option("server.address", "0.0.0.0")
    monkeypatch.setenv("YOMITOKI_PASSWORD", "open sesame" * (guard == "password"))
    monkeypatch.setattr(sign_in, "uses_oidc", lambda: guard == "oidc")
    app = App(page, {"book": samples.book(JAPANESE).id})
    assert [button.label for button in app.test.button] == ["Sign in"] * (guard != "nothing")
    assert not app.test.selectbox and JAPANESE not in app.text


def enter(way, *answers):
    app = App(door=way)
    for field, value in zip(app.test.text_input, answers, strict=True):
        field.set_value(value)
    return app.click("Join the library" if way == "join" else "Sign in")


def test_each_person_has_their_own_and_none_can_change_the_server(samples, monkeypatch):
    monkeypatch.setenv("YOMITOKI_PASSWORD", "open sesame")
    assert "not this library's password" in enter("join", "guess", "Ann", "secret1", "secret1").text
    assert "two passwords differ" in enter("join", "open sesame", "Ann", "secret1", "secret2").text
    assert "choose Join" in enter("sign in", "Ann", "secret1").text
    ann, ben = (enter("join", "open sesame", name, "secret1", "secret1") for name in ("Ann", "Ben"))
    ann.ask("時計").set("selectbox", "I have read", samples.book(JAPANESE).stops[0])
    assert [app.widget("selectbox", "Open").options for app in (ann, ben)] == [["1. 時計"], ["New conversation"]]
    assert ben.widget("selectbox", "I have read").value == samples.book(JAPANESE).length
    assert "only an administrator" in ben.go("pages/Settings.py").text and not ben.test.number_input


def test_an_administrator_sets_an_allowance(samples, monkeypatch):
    monkeypatch.setenv("YOMITOKI_PASSWORD", "open sesame")
    monkeypatch.setenv("YOMITOKI_ADMIN", "Oda")
    Library().accounts.join("open sesame", "Ann", "secret1")
    Library().accounts.reset_password("Oda", "secret2")
    app = enter("sign in", "Oda", "secret2").go("pages/Settings.py").set("number_input", "Tokens a day", 5000)
    assert "0 of 5,000" in app.text and samples.shared.allowance_of("password:ann").limit() == 5000


def test_an_administrator_closes_joining_resets_a_password_and_removes_an_account(samples, monkeypatch):
    monkeypatch.setenv("YOMITOKI_PASSWORD", "open sesame")
    monkeypatch.setenv("YOMITOKI_ADMIN", "Oda")
    accounts = Library().accounts
    accounts.join("open sesame", "Ann", "secret1")
    accounts.reset_password("Oda", "secret2")
    app = enter("sign in", "Oda", "secret2").go("pages/Settings.py").set("toggle", "New people may join", False)
    assert "takes no new people" in App(door="join").text
    app.click("Account").widget("text_input", "A new password for them").set_value("secret3")
    assert "The password is set" in app.click("Set the password").text and accounts.sign_in("Ann", "secret3")
    app.click("Account").click("Remove this account").click("Yes, remove it")
    assert "is wrong" in enter("sign in", "Ann", "secret3").text


@pytest.fixture
def administrator(samples, monkeypatch):
    """On the Settings page of a library that Ann has joined."""
    monkeypatch.setenv("YOMITOKI_PASSWORD", "open sesame")
    monkeypatch.setenv("YOMITOKI_ADMIN", "Oda")
    accounts = Library().accounts
    accounts.join("open sesame", "Ann", "secret1")
    accounts.reset_password("Oda", "secret2")
    return enter("sign in", "Oda", "secret2").go("pages/Settings.py")


def test_nobody_is_sent_to_join_while_joining_is_closed(administrator):
    assert "Choose Join" in App().text
    administrator.set("toggle", "New people may join", False)
    text = App().text
    assert "Choose Join" not in text and "forgotten your password" in text


@pytest.mark.parametrize("change", ["reset", "remove"])
def test_someone_signed_out_by_an_administrator_is_told(administrator, change):
    ann = enter("sign in", "Ann", "secret1")
    administrator.click("Account")
    if change == "reset":
        administrator.widget("text_input", "A new password for them").set_value("secret3")
        administrator.click("Set the password")
    else:
        administrator.click("Remove this account").click("Yes, remove it")
    assert "You have been signed out" in ann.go("pages/Library.py").text
    assert "You have been signed out" in ann.run().text


def test_a_newcomer_and_someone_who_signs_out_are_told_nothing(administrator):
    assert "signed out" not in App().text
    assert "signed out" not in administrator.click("Sign out").text
