import pytest
from streamlit import config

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


def test_each_person_has_their_own_and_none_can_change_the_server(samples, monkeypatch):
    monkeypatch.setenv("YOMITOKI_PASSWORD", "open sesame")
    monkeypatch.setattr(sign_in, "WAIT_AFTER_FAILURE", 0)

    def enter(*answers):
        app = App()
        for field, value in zip(app.test.text_input, answers, strict=True):
            field.set_value(value)
        return app.click("Sign in")

    assert "not this library's password" in enter("guess", "Ann", "secret1").text
    ann = (
        enter("open sesame", "Ann", "secret1")
        .ask("時計")
        .set("selectbox", "I have read", samples.book(JAPANESE).stops[0])
    )
    assert "That name is taken" in enter("open sesame", "ann", "secret2").text
    ben = enter("open sesame", "Ben", "secret2")
    assert [app.widget("selectbox", "Open").options for app in (ann, ben)] == [["1. 時計"], ["New conversation"]]
    assert ben.widget("selectbox", "I have read").value == samples.book(JAPANESE).length
    assert "made on the server" in ben.go("pages/Settings.py").text and not ben.test.text_input
