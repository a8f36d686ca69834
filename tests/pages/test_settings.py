import pytest

from support import free_port
from support.app import App
from support.scripted import failure


def test_a_typed_key_stays_in_its_session_and_the_environments_stays_home(model, home):
    app = App("pages/Settings.py")
    app.widget("text_input", "Server").set_value(model.url.replace("127.0.0.1", "localhost"))
    assert "answers." in app.click("Save and test").text and "small" in app.widget("selectbox", "Model").options
    app.widget("text_input", "Key").set_value("typed-key")
    app.click("Save and test")
    assert [request.key for request in model.requests] == ["none", "none", "typed-key", "typed-key"]
    assert "typed-key" not in app.test.code[0].value and b"-key" not in (home / "library.sqlite").read_bytes()
    assert "-key" not in str([field.proto for field in App("pages/Settings.py").test.text_input])


@pytest.mark.parametrize(
    ("refusal", "message"),
    [
        (failure(401), "refused the key"),
        (failure(404, code="model_not_found"), "no model"),
        (None, "cannot be reached"),
    ],
)
def test_the_connection_test_names_the_fault(server, refusal, message):
    server.reply = lambda request: refusal
    app = App("pages/Settings.py")
    app.widget("text_input", "Server").set_value(server.url if refusal else f"http://127.0.0.1:{free_port()}/v1")
    assert message in app.click("Save and test").text
