import pytest

from core.library.api import Library
from support import free_port
from support.app import App
from support.scripted import failure, sent


def filled(address, key=""):
    app = App("pages/Settings.py").set("selectbox", "Provider", "Other")
    app.widget("text_input", "Server").set_value(address)
    app.widget("text_input", "Key").set_value(key)
    return app


def chosen(server, key=""):
    app = filled(server.url, key).click("List the models")
    app.widget("selectbox", "Model").set_value("small")
    return app


def test_each_provider_brings_its_address():
    app = App("pages/Settings.py")
    offered = app.widget("selectbox", "Provider").options
    assert offered[:7] == ["OpenAI", "Azure", "OpenRouter", "Gemini", "Anthropic", "Ollama", "LM Studio"]
    assert "openrouter.ai" in app.set("selectbox", "Provider", "OpenRouter").widget("text_input", "Server").value


def test_a_tested_model_survives_a_reload_and_its_key_is_not_shown(server):
    app = chosen(server, "typed-key").click("Test and save").reload()
    assert "Tools ✓ · Schemas ✓ · Streaming ✓" in app.text and app.widget("selectbox", "Model").value == "small"
    assert "typed-key" not in str([field.proto for field in app.test.text_input])
    app.widget("number_input", "Requests at a time").set_value(3)
    app.click("Test and save")
    assert {request.key for request in server.requests} == {"typed-key"}
    restarted = Library().settings
    assert (restarted.model, restarted.workers, bool(restarted.openai_api_key)) == ("small", 3, False)
    assert "No chat model" in app.click("Forget this model").text and not Library().settings.has_model


def test_a_key_is_kept_when_asked_and_goes_to_no_other_address(server):
    app = chosen(server, "typed-key")
    app.widget("checkbox", "Keep the key").check()
    app.click("Save without testing")
    assert Library().settings.openai_api_key.get_secret_value() == "typed-key"
    app.widget("text_input", "Server").set_value(server.url.replace("127.0.0.1", "localhost"))
    app.click("List the models")
    assert server.requests[-1].key == "none"


def test_what_the_environment_sets_cannot_be_changed(model):
    app = App("pages/Settings.py")
    assert app.widget("text_input", "Server").disabled and app.widget("text_input", "Key").disabled
    assert "environment-key" not in str([field.proto for field in app.test.text_input])
    assert "Saved." in app.click("Test and save").text and model.requests[0].key == "environment-key"


def test_vectors_can_be_set_without_a_chat_model(monkeypatch):
    monkeypatch.delenv("YOMITOKI_EMBEDDINGS")
    app = App("pages/Settings.py")
    app.widget("selectbox", "Vectors").set_value("none")
    app.click("Save without testing")
    assert (Library().settings.embeddings, Library().settings.has_model) == ("none", False)


@pytest.mark.parametrize(
    ("refusal", "message"), [(failure(401), "refused the key"), (failure(404, code="model_not_found"), "no model")]
)
def test_a_failed_test_names_the_fault_and_saves_nothing(server, refusal, message):
    app = chosen(server, "typed-key")
    server.reply = lambda request: refusal
    assert message in app.click("Test and save").text and not Library().settings.has_model


def test_a_dead_or_mistyped_address_is_named():
    assert "cannot be reached" in filled(f"http://127.0.0.1:{free_port()}/v1").click("List the models").text
    assert "must start with http" in filled("localhost:1").click("List the models").text


@pytest.fixture
def desktop(server, monkeypatch):
    monkeypatch.setenv("YOMITOKI_OLLAMA_URL", server.url)
    monkeypatch.setenv("YOMITOKI_LM_STUDIO_URL", f"http://127.0.0.1:{free_port()}/v1")
    return server


def test_the_first_screen_finds_a_local_model_only_when_asked(desktop):
    app = App()
    assert not desktop.requests
    app.click("Use a model on this computer").click("Use this model")
    assert "large will write" in app.text and Library().settings.server == desktop.url


@pytest.mark.parametrize(
    ("reply", "words"), [(failure(404), "lmstudio.ai"), (sent({"data": None}), "no chat model yet")]
)
def test_the_first_screen_says_what_to_install(desktop, reply, words):
    desktop.reply = lambda request: reply
    text = App().click("Use a model on this computer").text
    assert words in text and "ollama.com" in text


def test_a_saved_key_can_be_deleted(server, home, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    chosen = {"openai_base_url": server.url, "model": "small", "openai_api_key": "typed-key"}
    Library().for_local_user().model_setup.save(chosen, keep_key=True, test=False)
    App("pages/Settings.py").click("Delete the saved key")
    assert not (home / "key.json").exists() and Library().settings.model == "small"
